// After a swap: say what happened, show it, and put the focus on the next useful control.

export function spoken(element) {
  const copy = element.cloneNode(true);
  for (const card of copy.querySelectorAll("[role=img]")) card.replaceWith(` ${card.getAttribute("aria-label")} `);
  for (const silent of copy.querySelectorAll("a, q, [aria-hidden]")) silent.remove();
  for (const line of copy.querySelectorAll("p, li")) line.append(" ");
  return copy.textContent.replace(/\s+/g, " ").trim();
}

export function announce(text) {
  const announcer = document.getElementById("announcer");
  // A new node each time, so that the same words twice in a row are still read out.
  announcer.textContent = "";
  announcer.append(Object.assign(document.createElement("p"), { textContent: text }));
}

const FOCUS_ORDER = [
  "[data-focus]",
  "[aria-invalid=true]",
  ".hand input:checked",
  ".hand input",
  "input:not([type=hidden])",
  "button",
  ".prompt",
];

const firstOf = (selectors, within) => selectors.map((selector) => within.querySelector(selector)).find(Boolean);

// An address that makes a new question at each visit gives way to the question's own.
function showAddress() {
  const here = document.querySelector("[data-here]")?.dataset.here;
  if (here && here !== location.pathname + location.search) history.replaceState(history.state, "", here);
}

const topOf = (element) => element?.getBoundingClientRect().top;

// Scrolls as little as shows each `[element, height]`: its top part, or without a height all of it. Where
// not all fit, the later ones win. `covered` is the height of any buttons that stick to the bottom.
function reveal(parts, covered = 0) {
  const top = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 8;
  covered += parseFloat(getComputedStyle(document.body).paddingBottom) + 8;
  for (const [element, height = innerHeight] of parts) {
    if (element?.clientHeight) {
      scrollBy(0, Math.min(topOf(element) - top, Math.max(0, topOf(element) + Math.min(element.clientHeight, height) + covered - innerHeight)));
    }
  }
}

// What keeps its place on the screen: the cards, or a stepper's buttons under the finger.
let kept, keptAt;

document.addEventListener("htmx:beforeSwap", ({ detail: { target, requestConfig } }) => {
  kept = requestConfig.elt.closest(".lesson .steps") ? ".steps" : ".felt, .choices";
  keptAt = topOf(target.querySelector(kept));
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.matches("[data-quiet], #summary")) return;
  showAddress();
  const news = [...target.querySelectorAll("[data-announce]")].map(spoken).join(" ").trim();
  if (news) announce(news);
  if (target.matches("[data-keeps-focus]")) return;
  const next = firstOf(FOCUS_ORDER, target);
  next?.focus({ preventScroll: true });
  if (target.matches("#table")) return;
  // With nothing to keep, this is NaN, which scrolls nowhere.
  scrollBy(0, topOf(target.querySelector(kept)) - keptAt);
  const words = firstOf([".message", ".hint[data-focus]", ".caption p", "[data-announce]", "[data-focus]"], target);
  reveal([
    [target.querySelector("[data-heading]")],
    [!next?.closest(".link, .prompt, .at-hand, nav") && next, 48],
    [kept !== ".steps" && words, innerHeight / 4],
    ...[...target.querySelector(".felt, .choices")?.querySelectorAll(".place svg, .choices > *") ?? []].map((element) => [element]),
    [words, 48],
  ], target.querySelector(".at-hand, nav")?.clientHeight);
});
showAddress();
