// The page on which the site is downloaded. offline.js resumes a download on every other page.

import { forgetFailure } from "./install.js";
import { canKeep } from "./offer.js";
import { CACHE } from "./python.js";

const WORKER = "/phone/worker.js";
const RETRY_MS = 3000;
const DOUBLE_TAP_MS = 700;

const { serviceWorker } = navigator;
const panel = document.querySelector("[data-keeping]");
const bar = panel.querySelector("progress");
const isThePhones = (worker) => worker?.scriptURL.endsWith(WORKER);
let begunAt = -Infinity;

function show(state) {
  for (const each of panel.querySelectorAll("[data-when]")) each.hidden = !each.dataset.when.split(" ").includes(state);
}

// Also keeps the browser from ending a worker that is slow to install.
async function goOn() {
  if (!localStorage.keeps) return;
  const registration = await serviceWorker.getRegistration();
  if (isThePhones(registration?.installing)) return registration.installing.postMessage("go on");
  if (isThePhones(registration?.active)) return registration.active.postMessage("ready");
  await serviceWorker.register(WORKER, { type: "module", scope: "/" }).catch(() => localStorage.keeps && show("cut"));
}

async function begin() {
  show("coming");
  panel.querySelector("[data-cancel]").focus();
  begunAt = performance.now();
  navigator.storage?.persist?.();
  await forgetFailure().catch(() => {});
  localStorage.keeps = WORKER;
  goOn();
}

async function cancel(state) {
  delete localStorage.keeps;
  show(state);
  panel.querySelector("[data-keep]").focus();
  const registration = await serviceWorker.getRegistration();
  for (const worker of [registration?.installing, registration?.active].filter(isThePhones)) worker.postMessage("cancel");
  if (state !== "full") await caches.delete(CACHE);
}

function hear({ data: { state, progress } }) {
  if (!state || !localStorage.keeps) return;
  if (progress) bar.value = progress;
  // The phone's own page takes over from here.
  if (state === "ready") location.reload();
  else if (state === "full" || state === "unable") cancel(state);
  else show(state);
}

if (canKeep) {
  show(localStorage.keeps ? "coming" : "offered");
  if (navigator.standalone === false) panel.querySelector("[data-in-safari]").hidden = false;
  panel.querySelector("[data-keep]").onclick = begin;
  panel.querySelector("[data-cancel]").onclick = () => performance.now() - begunAt > DOUBLE_TAP_MS && cancel("offered");
  new BroadcastChannel("phone").onmessage = hear;
  serviceWorker.addEventListener("controllerchange", goOn);
  setInterval(goOn, RETRY_MS);
  goOn();
} else show("unsupported");
