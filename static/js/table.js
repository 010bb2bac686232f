// The table in play. A move sets off before the server answers, and a reply's moves are acted out
// on the table as it stood before the new one is shown.

import { announce, spoken } from "./swaps.js";
import { actOut, centre, deal, flyFrom, hurry, resetPace, setOff, sound } from "./table_acting.js";
import { pick, pickedCard, sentMove } from "./table_gestures.js";

const READ_ITEMS = ".place .card, .name, .held, .partner, .tally > *, .status > *";

const inTable = (selector) => document.querySelector(`#table ${selector}`);
const isActing = () => document.querySelector("#table.playing");

// The move on its way to the server, and the table before the latest swap.
let sent = null;
let before = null;
let acting = Promise.resolve();

function noteTable(request) {
  // A hint and an undo start the move afresh, as they do without a script.
  const card = !request.submitter?.matches("[name=hint], [name=undo]") && pickedCard();
  before = {
    ...inTable(".board")?.dataset,
    picked: card !== sent?.card && card,
    at: sent && centre(sent.place),
    isAskedFor: request.elt.matches("form"),
  };
}

function motionsIn(html) {
  const motions = new DOMParser().parseFromString(html, "text/html").querySelector(".motions")?.content.children;
  const next = [...(motions ?? [])].findIndex(({ dataset }) => dataset.turn === inTable(".board")?.dataset.turn);
  return next < 0 || document.hidden ? [] : [...motions].slice(next);
}

async function actAndShow(html, request) {
  const table = document.getElementById("table");
  const motions = motionsIn(html);
  table.classList.add("playing");
  try {
    if (resetPace() && motions.length) await actOut(motions, table, sent);
    else if (motions.length) sound(motions.find((motion) => motion.querySelector(".cheer")) ?? motions[0]);
  } finally {
    noteTable(request);
    window.htmx.swap(table, html, { swapStyle: "outerHTML" });
  }
}

function refreshStory() {
  const story = document.querySelector(".story[open]");
  if (story) window.htmx.trigger(story, "stale");
}

document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.closest(".playing")) return event.preventDefault();
  if (!event.target.matches("#table .move") || !pickedCard()) return;
  resetPace();
  sent = setOff(sentMove(), inTable(".board"));
});

// Every new table comes this way, whether or not a tap asked for it.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id !== "table" || !detail.shouldSwap) return;
  detail.shouldSwap = false;
  detail.target.classList.add("playing");
  hurry();
  acting = acting.then(() => actAndShow(detail.serverResponse, detail.requestConfig)).catch(console.error);
});

// No table came back, so the move returns to the hand, ready to be sent again.
document.addEventListener("htmx:afterRequest", ({ target }) => {
  if (!sent || isActing() || !target.matches(".move")) return;
  sent.comeBack();
  pick(sent.card, sent.ticked);
  sent = null;
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "table") return;
  const refused = sent && inTable(`.hand [value="${sent.card}"]`);
  if (refused) flyFrom(refused.parentNode, before.at);
  pick(pickedCard() ?? before.picked);
  // A round's end is read from its top. A tap is about the cards, which win where not all fits.
  if (before.turn && inTable(".ending")) scrollTo(0, 0);
  else if (before.isAskedFor || inTable("[data-focus]")) {
    for (const part of [".own-seat", ".lying", ".hand"]) inTable(part)?.scrollIntoView({ block: "nearest" });
  }
  if (inTable(".board")?.dataset.deal > Number(before.deal)) deal(target);
  sent = null;
  document.querySelectorAll(".read-out p").forEach((line) => line.remove());
  refreshStory();
}, true);

document.addEventListener("toggle", ({ target }) => target.matches(".story") && refreshStory(), true);

// A tap or key skips to the end, unless it picks the next card.
for (const name of ["pointerdown", "keydown"]) {
  addEventListener(name, ({ target }) => (name === "keydown" || !target.closest(".hand")) && isActing() && hurry());
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-read-table]")) return;
  const shown = document.querySelector(".read-out");
  const label = (element) => element.getAttribute("aria-label");
  const itemsOf = (part) => [...part.querySelectorAll(READ_ITEMS)].map((item) => label(item) ?? spoken(item));
  const lines = [".lying", ".board:not(.covered) .hand", ".seat", ".stock", ".status"]
    .flatMap((selector) => [...document.querySelectorAll(`#table ${selector}`)])
    .map((part) => [label(part), itemsOf(part).join(shown.dataset.comma) || spoken(part)])
    .map((words) => `${words.filter(Boolean).join(": ")}.`);
  shown.textContent = "";
  shown.append(...lines.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
  shown.scrollIntoView({ block: "nearest" });
  announce(lines.join(" "));
});
