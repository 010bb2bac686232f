// Keeps a page as its reader left it, through reload, Back and a change of language: its entries,
// its things to try and its place. With storage blocked or full, the tab remembers nothing.

export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    if (value) sessionStorage.setItem(key, JSON.stringify(value));
    else sessionStorage.removeItem(key);
  } catch {
    // The page itself still holds it.
  }
}

// What is remembered of a page holds in both languages.
export const withoutLanguage = (address) => address.replace(/^\/en\//, "/");
const page = withoutLanguage(location.pathname);

const isAfterSwitchingLanguage = recall("switching") === page;
remember("switching", null);
document.addEventListener("click", ({ target }) => target.closest("[data-language]") && remember("switching", page));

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

// What was at the top of the screen stays there, although a lesson's answers come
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
restored.then(returnToPlace);

// A form's entries are kept until the server has them.

// Settings are saved as they are chosen.
const FORMS = "form[method=post]:not([data-preferences]), form[data-draft]";
const NOT_KEPT = "[type=password], [type=file], [data-secret]";

// By a link or a redirect, rather than by reload, Back or the other language.
const isNewVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate" && !isAfterSwitchingLanguage;

const isFixed = (field) => field.matches("[type=hidden]:not([data-new-id])");
const isTicked = (field) => field.matches("[type=checkbox], [type=radio]");
const inputsOf = (form) => [...form.querySelectorAll("input[name], textarea[name], select[name]")];
const entriesOf = (form) => inputsOf(form).filter((field) => !isFixed(field) && !field.matches(NOT_KEPT));
const nameOf = (field) => (isTicked(field) ? `${field.name}=${field.value}` : field.name);
const propertyOf = (field) => (isTicked(field) ? "checked" : "value");
const isEntered = (field) =>
  isTicked(field) ? field.checked !== field.defaultChecked : field.type === "hidden" || field.value !== field.defaultValue;

// On a new visit, what the page says in these fields is newer than any draft.
function isGiven(field) {
  const { showsSaved } = field.form.dataset;
  return field.matches("[data-new-id]") || showsSaved === "" || showsSaved?.split(" ").includes(field.name);
}

// Its hidden fields say which turn or question a form is for, so a draft never meets another.
// Its first entry tells it from a form beside it that names the same turn.
function placeOf(form) {
  const fixed = inputsOf(form).filter((field) => isFixed(field) && field.name !== "csrfmiddlewaretoken");
  const address = form.dataset.draft || form.getAttribute("action") || location.pathname + location.search;
  return ["draft", withoutLanguage(address), entriesOf(form)[0]?.name, ...fixed.map(({ name, value }) => `${name}=${value}`)].join(" ");
}

export function keepDraft(form) {
  const earlier = recall(placeOf(form))?.entries ?? {};
  const entries = entriesOf(form)
    .filter((field) => isEntered(field) || nameOf(field) in earlier)
    .map((field) => [nameOf(field), field[propertyOf(field)]]);
  remember(placeOf(form), { entries: Object.fromEntries(entries), sendingKey: form.dataset.sendingKey });
}

export function dropDraft(form) {
  remember(placeOf(form), null);
}

function restoreDraft(form) {
  // Or after Back the browser would put its own, older copy over the draft.
  form.setAttribute("autocomplete", "off");
  const draft = recall(placeOf(form));
  if (!draft) return;
  if (isNewVisit) {
    for (const field of entriesOf(form).filter(isGiven)) delete draft.entries[nameOf(field)];
    remember(placeOf(form), draft);
  }
  // What a new visit sends is no repeat, even with the same entries.
  if (draft.sendingKey && !isNewVisit) form.dataset.sendingKey = draft.sendingKey;
  const changed = entriesOf(form).filter((field) => {
    const kept = draft.entries[nameOf(field)];
    // The radio button that was ticked in its place may no longer be offered.
    if (field.type === "radio" && !kept) return false;
    return kept !== undefined && kept !== field[propertyOf(field)];
  });
  for (const field of changed) field[propertyOf(field)] = draft.entries[nameOf(field)];
  keepDraft(form);
  for (const field of changed) {
    for (const name of ["input", "change"]) field.dispatchEvent(new Event(name, { bubbles: true }));
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.matches(FORMS)) keepDraft(target.form);
});

// Only once a page's own scripts are listening.
addEventListener("DOMContentLoaded", () => document.querySelectorAll(FORMS).forEach(restoreDraft));
