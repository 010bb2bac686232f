// Keeps the fragment around [data-live] as new as its match. docs/table.md tells how.

import { resendIfHeldUp } from "./sending.js";

const [ASK_MS, HOLD_AGAIN_MS, HERE_MS, HIDDEN_ASK_MS] = [4000, 15000, 25000, 30000];
// For how long a request may go unanswered before short ones go beside it, and the reader is told.
const [DOUBT_MS, CUT_OFF_MS] = [4000, 8000];
const marker = () => document.querySelector("[data-live]");
const shown = () => Number(marker().dataset.version);
const isBehind = () => isStale || newest > shown();
const due = { hold: 0, ask: 0, here: 0, fetch: 0 };
// A circle's page changes its address, and with it what its version counts.
let address;
let newest = 0;
let isStale = false;
let holding = null;
// Until a held request has been seen to work, short ones go beside it.
let holdsWork = false;
let pressedAt = 0;
let unansweredSince = Infinity;
const warning = document.getElementById("mishaps").content.querySelector(".cut-off");

function isDue(job, interval) {
  if (performance.now() < due[job]) return false;
  due[job] = performance.now() + interval;
  // A held request may stay silent.
  if (job !== "hold") unansweredSince = Math.min(unansweredSince, performance.now());
  return true;
}

// Gives the reply's words, or null if the site did not answer.
async function ask(path, method = "GET", stopper = new AbortController(), patience = 10000) {
  setTimeout(() => stopper.abort(), patience);
  try {
    const reply = await fetch(address + path, { method, signal: stopper.signal });
    if (reply.headers.get("X-Site") !== "chaharbarg") return null;
    if (reply.status === 404) isStale = true;
    if (!reply.ok) return null;
    const words = (await reply.text()).split(" ");
    if (reply.url.includes(address)) newest = Math.max(newest, Number(words[0]));
    if (!isBehind()) unansweredSince = Infinity;
    setTimeout(step);
    return words;
  } catch {
    return null;
  }
}

async function hold() {
  const [began, stopper] = [performance.now(), (holding = new AbortController())];
  const words = await ask(`?after=${Math.max(newest, shown())}`, "GET", stopper, 32000);
  if (holding !== stopper) return;
  holding = null;
  holdsWork = Boolean(words && (words[0] || performance.now() - began > HOLD_AGAIN_MS));
  if (!holdsWork) due.hold = performance.now() + HOLD_AGAIN_MS;
}

async function sayHere() {
  const words = await ask("here/", "POST");
  if (words && words[1] !== marker()?.dataset.attendance) isStale = true;
}

function watchTheLine() {
  const silence = performance.now() - unansweredSince;
  if (silence > DOUBT_MS) holdsWork = false;
  if (silence < (navigator.onLine ? CUT_OFF_MS : 0)) warning.remove();
  else if (!warning.isConnected) document.body.append(warning);
}

function step() {
  const source = marker();
  if (!source) return;
  if (address !== source.dataset.live) return wake();
  watchTheLine();
  if (document.hidden) {
    if (isDue("ask", HIDDEN_ASK_MS)) ask("");
  } else {
    if (!holding && isDue("hold", 0)) hold();
    if (isDue("here", HERE_MS)) sayHere();
    else if (!holdsWork && isDue("ask", ASK_MS)) ask("");
  }
  // One request at a time, so that replies cannot overtake each other; and not in mid-tap.
  const isTapping = Date.now() - pressedAt < 5000 && !document.querySelector(".dragged");
  const isBusy = source.closest("main").querySelector(".htmx-request, .playing") || isTapping;
  // A form that was held up goes first, or the update would take it away.
  if (isBehind() && !isBusy && isDue("fetch", ASK_MS) && !resendIfHeldUp()) {
    window.htmx.ajax("get", source.querySelector("a").href, { source }).catch(() => {});
  }
}

function showTitle() {
  const { summons } = marker().dataset;
  document.title = (summons && `${summons} · `) + document.title.split(" · ").pop();
}

function wake() {
  holding?.abort();
  [holding, holdsWork, unansweredSince, newest, address] = [null, false, Infinity, 0, marker()?.dataset.live];
  for (const job in due) due[job] = 0;
  step();
}

// The table is gone, or this seat is now elsewhere: its page says which.
document.addEventListener("htmx:beforeOnLoad", ({ detail: { elt, xhr } }) => {
  const isClosed = [403, 404, 410].includes(xhr.status) && xhr.getResponseHeader("X-Site");
  if (isClosed && elt === marker()) location.replace(elt.querySelector("a").href);
});

// An update that nobody asked for leaves the reader's entries, open folds and focus as they were.
const CONTROLS = "input:not([type=hidden]), button, a, details, summary, [tabindex]";

const isTicked = (control) => control.matches("[type=checkbox], [type=radio]");
const stateOf = (control) => (isTicked(control) ? "checked" : control.matches("details") ? "open" : "value");
const textOf = (area, selector) => [...area.querySelectorAll(selector)].map((each) => each.textContent).join();

function keyOf(control) {
  if (control.matches("details")) return `fold ${keyOf(control.firstElementChild)}`;
  const isTyped = control.matches("input") && !isTicked(control);
  return [control.tagName, control.name, isTyped || control.value || control.textContent.trim()].join();
}

function keepPlace(old) {
  const [focused, told, asked] = [document.activeElement, textOf(old, "[data-announce]"), textOf(old, "[data-focus]")];
  // The table may first act out a move, so the swap can come much later.
  document.addEventListener("htmx:afterSwap", function restore({ target }) {
    if (old.isConnected) return;
    document.removeEventListener("htmx:afterSwap", restore, true);
    const twins = new Map([...target.querySelectorAll(CONTROLS)].map((each) => [keyOf(each), each]));
    for (const control of old.querySelectorAll(CONTROLS)) {
      const [twin, state] = [twins.get(keyOf(control)), stateOf(control)];
      const isEntered = control.checked || control.open || control.value !== (control.defaultValue ?? control.value);
      if (twin && isEntered && twin[state] !== control[state]) {
        twin[state] = control[state];
        twin.dispatchEvent(new Event("change", { bubbles: true }));
      }
    }
    if (old.contains(focused) && document.activeElement === document.body) {
      const twin = twins.get(keyOf(focused));
      // What had the focus is gone, so swaps.js chooses.
      if (!twin) return;
      twin.focus({ preventScroll: true });
    }
    target.setAttribute(textOf(target, "[data-announce]") === told ? "data-quiet" : "data-keeps-focus", "");
    if (textOf(target, "[data-focus]") !== asked) target.querySelector("[data-focus]")?.scrollIntoView({ block: "nearest" });
  }, true);
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.contains(marker())) unansweredSince = Infinity;
  if (detail.requestConfig.elt.matches("[data-live]")) keepPlace(detail.target);
}, true);

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (!target.querySelector("[data-live]")) return;
  [isStale, due.fetch] = [false, 0];
  showTitle();
  setTimeout(step);
});

addEventListener("pointerdown", () => (pressedAt = Date.now()), true);
for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => (pressedAt = 0), true);
for (const name of ["visibilitychange", "online", "offline"]) addEventListener(name, wake, true);
setInterval(step, 500);
showTitle();
step();
