// On every page of someone who is in a circle: says that they are here, and shows who calls them.
// A page that knows of their circle loads it, and after that site.js does.

import { announce } from "../swaps.js";
import { recall, remember } from "../tab_memory.js";

// After two held requests, which is 50 seconds, it says "here" again.
const [HOLDS, PATIENCE_MS, SHORTEST_ROUND_MS, REST_MS] = [2, 32000, 1000, 15000];
const box = Object.assign(document.createElement("aside"), { id: "calls" });
const after = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
let stopper;

function noteMembership(isMember) {
  try {
    if (isMember) localStorage.circles = "yes";
    else delete localStorage.circles;
  } catch {
    // Then only the pages that know of the circle show its calls.
  }
}

async function ask(address, stop, options) {
  const request = new AbortController();
  stop.onabort = () => request.abort();
  setTimeout(() => request.abort(), PATIENCE_MS);
  const reply = await fetch(address, { ...options, signal: request.signal });
  if (reply.headers.get("X-Site") !== "chaharbarg" || reply.status >= 500) throw new Error("No answer");
  return reply;
}

// The page itself may be that circle's or that table's, or offer its seat already.
function isNews({ dataset: { call, circle, table } }) {
  const isShown = document.querySelector(`[data-shows-calls="${circle}"], [data-live="/live/${table}/"], main [value="${table}"]`);
  return !isShown && !recall(`not now ${call}`);
}

function withStyles(href) {
  if (document.querySelector(`head link[href="${href}"]`)) return null;
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  document.head.append(link);
  return new Promise((resolve) => (link.onload = link.onerror = resolve));
}

async function show(reply) {
  const entry = reply.querySelector("#own-circle");
  const calls = [...reply.querySelectorAll("[data-call]")];
  if (entry || calls.length) await withStyles(reply.dataset.styles);
  if (entry) document.querySelector("#own-circle:empty")?.append(entry.querySelector("form"));
  const call = calls.find(isNews);
  if (call?.dataset.call === box.firstElementChild?.dataset.call) return;
  box.textContent = "";
  if (!call) return;
  box.append(call);
  document.querySelector("main").before(box);
  announce(call.querySelector("p").textContent);
}

// Gives false once the reader is in no circle.
async function round(stop) {
  const body = new URLSearchParams({ language: document.documentElement.lang });
  if (document.querySelector("#own-circle:empty")) body.set("entry", "");
  const reply = await ask("/live/circles/calls/", stop, { method: "POST", body });
  noteMembership(reply.status !== 204);
  if (reply.status !== 200) return false;
  const template = Object.assign(document.createElement("template"), { innerHTML: await reply.text() });
  const found = template.content.firstElementChild;
  await show(found);
  for (let held = 0; held < HOLDS && !stop.aborted; held++) {
    const rest = after(REST_MS);
    if ((await ask(found.dataset.listen, stop)).status !== 204) break;
    // A server that cannot hold a request has answered at once.
    await rest;
  }
  return true;
}

async function listen() {
  stopper?.abort();
  const { signal: stop } = (stopper = new AbortController());
  while (!stop.aborted && !document.hidden) {
    const [goesOn] = await Promise.all([round(stop).catch(() => after(REST_MS)), after(SHORTEST_ROUND_MS)]);
    if (goesOn === false) return (box.textContent = "");
  }
}

box.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-not-now]")) return;
  remember(`not now ${target.form.dataset.call}`, true);
  box.textContent = "";
  listen();
});
noteMembership(true);
for (const moment of ["visibilitychange", "online"]) addEventListener(moment, listen, true);
listen();
