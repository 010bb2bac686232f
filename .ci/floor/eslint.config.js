import { createRequire } from "node:module";

import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";
import globals from "globals";

import { BROWSERSLIST, FLOOR, PHONES_FLOOR, listed } from "./browsers.js";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const added = (feature, browser) =>
  [feature.__compat.support[browser] ?? []]
    .flat()
    .filter((each) => each.version_added && !each.flags && !each.prefix && !each.alternative_name)
    .map((each) => parseFloat(each.version_added.replace("≤", "")));
const isOn = (floor) => (feature) =>
  Object.entries(floor).every(([browser, oldest]) => added(feature, browser).some((version) => version <= oldest));
const isEverywhereNow = (feature) => Object.keys(FLOOR).every((browser) => added(feature, browser).length);

// A linter cannot tell what `x` is in `x.replaceChildren()`, so a member is refused by its name:
// when today's browsers have it, and nothing in the oldest ones has a member of that name.
function newerMembers(floor) {
  const members = [...Object.values(data.api), ...Object.values(data.javascript.builtins)]
    .flatMap((owner) => Object.entries(owner))
    .filter(([, feature]) => feature.__compat)
    .map(([name, feature]) => [name.replace(/_static$/, ""), feature]);
  const names = (test) => new Set(members.filter(([, feature]) => test(feature)).map(([name]) => name));
  const old = names(isOn(floor));
  return [...names(isEverywhereNow)].filter((name) => !old.has(name) && /^\w+$/.test(name));
}

// These name their owner, as `AbortSignal.timeout` does.
const newerStatics = (floor) => Object.entries(data.api).flatMap(([owner, members]) =>
  Object.entries(members)
    .filter(([name, feature]) => name.endsWith("_static") && !isOn(floor)(feature))
    .map(([name]) => [owner, name.replace(/_static$/, "")]),
);

// Reading a missing member gives undefined, so only a call throws, and `x.newer?.()` does not.
function refuseNewerCalls(floor, ...guarded) {
  const names = newerMembers(floor).filter((name) => !guarded.includes(name));
  const callees = [
    `[property.name=/^(${names.join("|")})$/]`,
    ...newerStatics(floor)
      .filter(([, name]) => !guarded.includes(name))
      .map(([owner, name]) => `[object.name="${owner}"][property.name="${name}"]`),
  ];
  const selector = `CallExpression[optional=false] > .callee:matches(${callees.join(", ")})`;
  return ["error", { selector, message: "The oldest supported browsers lack this method." }];
}

export default [
  es.configs["flat/restrict-to-es2020"],
  {
    plugins: { compat },
    languageOptions: { ecmaVersion: 2020, globals: { ...globals.browser, ...globals.serviceworker } },
    // table.js falls back to the name that AudioContext has in Safari 14.0.
    settings: { browsers: BROWSERSLIST, polyfills: ["AudioContext"] },
    rules: {
      "compat/compat": "error",
      "es-x/no-export-ns-from": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "no-restricted-syntax": refuseNewerCalls(FLOOR),
    },
  },
  {
    // offer.js stays on the lower floor, since it is what asks whether a browser is on this one.
    files: ["static/js/phone/*.js"],
    ignores: ["static/js/phone/offer.js"],
    settings: { browsers: listed(PHONES_FLOOR) },
    rules: { "no-restricted-syntax": refuseNewerCalls(PHONES_FLOOR) },
  },
  {
    files: ["templates/**/*.js"],
    processor: { preprocess: (text) => [text.replace(/{{.*?}}/g, "{}")], postprocess: (found) => found.flat() },
  },
  {
    // htmx looks for these two before it calls them.
    files: ["htmx.js"],
    rules: { "no-restricted-syntax": refuseNewerCalls(FLOOR, "parseHTMLUnsafe", "startViewTransition") },
  },
];
