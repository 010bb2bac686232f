// Keeps a page as its reader left it, through a reload and into the other language.

import { isAfterSwitchingLanguage, page, recall, remember } from "./tab_memory.js";

// Things to try store nothing on the server, so the tab keeps how each was left.

const BLOCKS = ".lesson > .try[id]";
const language = document.documentElement.lang;
const keyOf = (block) => `tried ${page} ${block.id}`;
// A block whose wording has changed since is another block.
const wordings = new Map([...document.querySelectorAll(BLOCKS)].map(({ id, textContent }) => [id, textContent]));

function keep(block, query, html) {
  remember(keyOf(block), { language, wording: wordings.get(block.id), query, html });
}

function show(block, html) {
  block.outerHTML = html;
  window.htmx.process(document.getElementById(block.id));
}

async function restore(block) {
  const kept = recall(keyOf(block));
  if (kept?.wording === wordings.get(block.id)) return show(block, kept.html);
  if (!kept || kept.language === language) return;
  const response = await fetch(location.pathname + kept.query, { headers: { "HX-Request": "true" } });
  const html = await response.text();
  if (!response.ok || !response.headers.has("X-Site") || !block.isConnected) return;
  keep(block, kept.query, html);
  show(block, html);
}

document.addEventListener("htmx:afterSwap", ({ target, detail: { xhr } }) => {
  if (target.matches(BLOCKS)) keep(target, new URL(xhr.responseURL).search, xhr.response);
});

// An address with a query of its own says what to show.
const blocks = new URLSearchParams(location.search).has("try") ? [] : [...document.querySelectorAll(BLOCKS)];
const started = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
const restored = started.then(() => Promise.allSettled(blocks.map(restore)));

// What was at the top of the screen stays there, although a lesson's answers and questions come
// after the browser has put the page back.

const isLesson = Boolean(document.querySelector(".lesson"));
const topOf = (element) => element.getBoundingClientRect().top;
const REST_MS = { onTheWayUp: 2000, atTheTop: 10000 };

function keepPlace(y) {
  const topAt = (element) => topOf(element) + scrollY - y;
  const marks = [...document.querySelectorAll("main, main [id]")].filter((each) => each.offsetHeight);
  const [nearest] = marks.sort((one, other) => Math.abs(topAt(one)) - Math.abs(topAt(other)));
  remember("place", y && { page, id: nearest.id, top: topAt(nearest) });
}

// The language link is at the top of the page. Going up to it is not reading, unless the reader rests.
let readingAt = 0;
let resting = null;
addEventListener("scroll", () => {
  clearTimeout(resting);
  readingAt = Math.max(readingAt, scrollY);
  const rest = scrollY < innerHeight / 2 ? REST_MS.atTheTop : REST_MS.onTheWayUp;
  resting = setTimeout(() => (readingAt = scrollY), rest);
}, { passive: true });

let place = recall("place");
remember("place", null);
const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
if (place?.page !== page || !(isReload || isAfterSwitchingLanguage)) place = null;

function returnToPlace() {
  const mark = place && document.getElementById(place.id);
  if (!mark) return;
  scrollBy(0, topOf(mark) - place.top);
  // No scroll event comes if the browser had put the page here already.
  readingAt = scrollY;
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-language]")) keepPlace(isLesson ? readingAt : scrollY);
});
addEventListener("pagehide", () => isLesson && !recall("switching") && keepPlace(scrollY));

// Once the reader moves, the place is theirs.
for (const move of ["pointerdown", "wheel", "keydown"]) addEventListener(move, () => (place = null), { passive: true });
addEventListener("DOMContentLoaded", returnToPlace);
addEventListener("load", returnToPlace);
document.addEventListener("htmx:afterSettle", ({ target }) => target.matches("[data-background]") && returnToPlace());
restored.then(returnToPlace);
