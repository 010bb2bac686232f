// The oldest browsers that the site supports, by their names in MDN's compatibility data.
export const FLOOR = { chrome: "80", safari: "14", safari_ios: "14", firefox: "78" };

export const BROWSERSLIST = Object.entries(FLOOR).map(
  ([name, version]) => `${name.replace("safari_ios", "ios_saf")} ${version}`,
);
