// Keeps the fragment around [data-live] as new as its match. docs/live.md tells how.

import { keepPlace } from "./same_place.js";

const [ASK_MS, HOLD_AGAIN_MS, HERE_MS, HIDDEN_ASK_MS] = [4000, 15000, 25000, 30000];
const marker = () => document.querySelector("[data-live]");
const shown = () => Number(marker().dataset.version);
const due = { hold: 0, ask: 0, here: 0, fetch: 0 };
let newest = 0;
let isStale = false;
let holding = null;
// Until a held request has been seen to work, short ones go beside it.
let holdsWork = false;
let pressedAt = 0;

function isDue(job, interval) {
  if (performance.now() < due[job]) return false;
  due[job] = performance.now() + interval;
  return true;
}

// Gives the reply's words, or null if the site did not answer.
async function ask(path, method = "GET", stopper = new AbortController(), patience = 10000) {
  setTimeout(() => stopper.abort(), patience);
  try {
    const reply = await fetch(marker().dataset.live + path, { method, signal: stopper.signal });
    if (reply.headers.get("X-Site") !== "chaharbarg") return null;
    if (reply.status === 404) isStale = true;
    if (!reply.ok) return null;
    const words = (await reply.text()).split(" ");
    newest = Math.max(newest, Number(words[0]));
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

function step() {
  const source = marker();
  if (!source) return;
  if (document.hidden) {
    if (isDue("ask", HIDDEN_ASK_MS)) ask("");
  } else {
    if (!holding && isDue("hold", 0)) hold();
    if (isDue("here", HERE_MS)) sayHere();
    else if (!holdsWork && isDue("ask", ASK_MS)) ask("");
  }
  // One request at a time, so that replies cannot overtake each other; and not under a finger.
  const isBusy = source.closest("main").querySelector(".htmx-request, .playing") || Date.now() - pressedAt < 5000;
  if ((isStale || newest > shown()) && !isBusy && isDue("fetch", ASK_MS)) {
    // A form that failed goes first, or the update would take it away.
    const retry = document.querySelector("#notice [data-retry]");
    if (retry) retry.click();
    else window.htmx.ajax("get", source.querySelector("a").href, { source }).catch(() => {});
  }
}

function showTitle() {
  const { summons } = marker().dataset;
  document.title = (summons && `${summons} · `) + document.title.split(" · ").pop();
}

function wake() {
  holding?.abort();
  [holding, holdsWork] = [null, false];
  for (const job in due) due[job] = 0;
  step();
}

// The table is gone, or this seat is now elsewhere: its page says which.
document.addEventListener("htmx:beforeOnLoad", ({ detail: { elt, xhr } }) => {
  const isClosed = [403, 404, 410].includes(xhr.status) && xhr.getResponseHeader("X-Site");
  if (isClosed && elt === marker()) location.replace(elt.querySelector("a").href);
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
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
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
setInterval(step, 500);
showTitle();
step();
