// Keeps what was at the top of the screen there: in the other language, and in a reloaded lesson,
// whose answers and questions come after the browser has put the page back.

import { restored } from "./lesson_memory.js";
import { isAfterSwitchingLanguage, recall, remember, withoutLanguage } from "./tab_memory.js";

const page = withoutLanguage(location.pathname);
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
