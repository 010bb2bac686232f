// The page's half of reading offline: has the service worker store this language's lessons, shows
// when they are all there, and leaves the offline page once the site answers again.

const PROBE_MS = 5000;
const PATIENCE_MS = 15000;

const { serviceWorker } = navigator;
let retryMs = 2000;

async function askToStore() {
  (await serviceWorker.ready).active.postMessage(document.documentElement.lang);
}

function showReadiness({ data: { isReady } }) {
  for (const note of document.querySelectorAll("[data-offline-ready]")) note.hidden = !isReady;
  if (isReady) return;
  setTimeout(askToStore, retryMs);
  retryMs *= 2;
}

async function register() {
  // It names the worker that runs the whole site, if the reader has asked for that one.
  const { keeps } = localStorage;
  await serviceWorker.register(keeps ?? "/service-worker.js", keeps && { type: "module", scope: "/" });
  await askToStore();
}

if (serviceWorker) {
  serviceWorker.onmessage = showReadiness;
  serviceWorker.oncontrollerchange = askToStore;
  // Storage may be blocked, or the request lost; the next page tries again.
  for (const moment of ["load", "online"]) addEventListener(moment, () => register().catch(() => {}));
}

async function isAnswered(address) {
  const stop = new AbortController();
  setTimeout(() => stop.abort(), PATIENCE_MS);
  const response = await fetch(address, { signal: stop.signal }).catch(() => null);
  return response?.headers.get("X-Site") === "chaharbarg";
}

function showState(name) {
  for (const state of document.querySelectorAll("[data-state]")) state.hidden = state.dataset.state !== name;
  document.title = document.querySelector("h1").innerText;
}

// The phone may have said that it was online all along, so its word is not waited for.
function reloadOnceAnswered(address) {
  // A reload would cancel a slow page that is already on its way.
  let isLeaving = false;
  addEventListener("click", ({ target }) => target.closest("a:not([href*='#'])") && (isLeaving = true));
  async function probe() {
    if (document.hidden || !(await isAnswered(address))) return;
    clearInterval(probing);
    // If the address is that of a download, this page stays.
    showState("online");
    if (!isLeaving) location.reload();
    isLeaving = true;
  }
  addEventListener("online", probe);
  const probing = setInterval(probe, PROBE_MS);
}

const standIn = document.querySelector("[data-probe]");
if (standIn) {
  // The offline page is in another language than its address if that one was never stored.
  showState(location.pathname.startsWith("/en/") ? "en" : "fa");
  reloadOnceAnswered(standIn.dataset.probe);
}
