import postcss from "postcss";
import stylelint from "stylelint";

import { BROWSERSLIST } from "./browsers.js";

const WITHOUT_FLEX_GAP = "not ((inset: 0) or (appearance: none))";

// An older browser skips these declarations, and loses only polish.
const HARMLESS = [
  "at-rules.font-face.ascent-override",
  "at-rules.font-face.descent-override",
  "at-rules.media.forced-colors",
  "at-rules.page",
  "properties.accent-color",
  "properties.color-scheme",
  "properties.field-sizing",
  "properties.forced-color-adjust",
  "properties.print-color-adjust",
  "properties.resize",
  "properties.scroll-padding-bottom",
  "properties.scroll-padding-top",
  "properties.text-decoration-thickness",
  "properties.text-size-adjust",
  "properties.text-underline-offset",
  "selectors.-moz-progress-bar",
  "selectors.-webkit-progress-bar",
  "selectors.-webkit-progress-value",
  "selectors.file-selector-button",
];

// Older browsers never enter a block that asks for a feature, so it may hold anything.
function parse(css, options) {
  const root = postcss.parse(css, options);
  root.walkAtRules("supports", (block) => {
    if (!block.params.startsWith("not ")) block.remove();
  });
  return root;
}

// The data cannot tell a flex gap from a grid's, which every supported browser has.
const flexGap = stylelint.createPlugin("floor/flex-gap", () => (root, result) => {
  const spaced = [];
  root.walkAtRules("supports", (block) => {
    if (block.params === WITHOUT_FLEX_GAP) block.walkRules((rule) => void spaced.push(...rule.selectors));
  });
  root.walkDecls(/^(row-|column-)?gap$/, (gap) => {
    if (!gap.parent.some(({ prop, value }) => prop === "display" && value.endsWith("flex"))) return;
    for (const selector of gap.parent.selectors) {
      if (spaced.some((each) => each.startsWith(`${selector} > `) || each.startsWith(`${selector}::`))) continue;
      const message = `Give "${selector} > *" a margin under "@supports ${WITHOUT_FLEX_GAP}"`;
      stylelint.utils.report({ ruleName: "floor/flex-gap", result, node: gap, message });
    }
  });
});

export default {
  customSyntax: { parse, stringify: postcss.stringify },
  plugins: ["stylelint-browser-compat", flexGap],
  rules: {
    "floor/flex-gap": true,
    "plugin/browser-compat": [
      true,
      { browserslist: BROWSERSLIST, allow: { features: HARMLESS, partialImplementation: true, prefix: true } },
    ],
  },
};
