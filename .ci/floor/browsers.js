// The oldest browsers that the site supports, by their names in MDN's compatibility data.
export const FLOOR = { chrome: "80", safari: "14", safari_ios: "14", firefox: "78" };

// The oldest that are offered the whole site to keep, in static/js/phone/offer.js.
export const PHONES_FLOOR = { chrome: "103", safari: "16.4", safari_ios: "16.4", firefox: "147" };

export const listed = (floor) => Object.entries(floor).map(
  ([name, version]) => `${name.replace("safari_ios", "ios_saf")} ${version}`,
);
export const BROWSERSLIST = listed(FLOOR);
