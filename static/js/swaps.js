// After a swap: say what happened, show it, and put the focus on the next useful control.

export function spoken(element) {
  const copy = element.cloneNode(true);
  for (const card of copy.querySelectorAll("[role=img]")) card.replaceWith(` ${card.getAttribute("aria-label")} `);
  for (const silent of copy.querySelectorAll("a, [aria-hidden]")) silent.remove();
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
];

const firstOf = (selectors, within) => selectors.map((selector) => within.querySelector(selector)).find(Boolean);

// An address that makes a new question at each visit gives way to the question's own.
function showAddress() {
  const here = document.querySelector("[data-here]")?.dataset.here;
  if (here && here !== location.pathname + location.search) history.replaceState(history.state, "", here);
}

// A stepper's buttons stay under the finger, whatever the step does to the board above them.
const stepsTop = (stepper) => stepper.querySelector(".steps").getBoundingClientRect().top;
let stepsWereAt = null;

document.addEventListener("htmx:beforeSwap", ({ detail: { target, requestConfig } }) => {
  stepsWereAt = requestConfig.elt.closest(".lesson .steps") ? stepsTop(target) : null;
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.matches("[data-quiet], #summary, #quiz-outcome, #quiz-outcome *")) return;
  showAddress();
  const news = [...target.querySelectorAll("[data-announce]")].map(spoken).join(" ").trim();
  if (news) announce(news);
  if (target.matches("[data-keeps-focus]")) return;
  const next = firstOf(FOCUS_ORDER, target) ?? firstOf(["[data-focus]", ".prompt"], target.closest(".quiz") ?? target);
  next?.focus({ preventScroll: true });
  if (stepsWereAt !== null) return scrollBy(0, stepsTop(target) - stepsWereAt);
  const outcome = firstOf([".message", ".lesson .caption", ".verdict", ".second-try"], target);
  // Where not all of these fit, the later ones win.
  for (const each of [next, outcome, outcome?.firstElementChild]) each?.scrollIntoView({ block: "nearest" });
});
showAddress();
