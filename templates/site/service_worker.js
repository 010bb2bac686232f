// Keeps the lessons and their files for reading offline. They are the same for everyone and are
// fetched without cookies; no other page is ever stored, so none can reach the next learner.
"use strict";

// For each language: its cache's name, its front pages, its offline page and what to store.
const SHELVES = {{ shelves|safe }};
const SIGNATURE = {{ signature|safe }};
const STATIC_URL = "{{ static_url }}";

const PATIENCE_MS = { short: 3000, usual: 15000, onSlowNetwork: 60000 };
const NETWORK_LOGIN = 511;
const MOST_LOSSES = 3;

const isOurs = (response) => response.headers.get(SIGNATURE[0]) === SIGNATURE[1];
const isFile = (path) => path.startsWith(STATIC_URL);
const after = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// Storing

async function store(cache, path) {
  const stop = new AbortController();
  after(PATIENCE_MS.usual).then(() => stop.abort());
  // A file is asked for as its page asked, so that the browser's own cache can answer.
  const response = await fetch(path, { credentials: isFile(path) ? "same-origin" : "omit", signal: stop.signal });
  // Files may be served by a proxy, unsigned; but they are never HTML, as a Wi-Fi login page is.
  const isGenuine = isFile(path) ? !response.headers.get("Content-Type").includes("html") : isOurs(response);
  if (!response.ok || !isGenuine) throw new Error(`${path} was not answered by the site`);
  await cache.put(path, response);
}

// Fetches what is missing, and says whether all is there. Older copies serve until it is.
async function fill(language) {
  const { name, paths } = SHELVES[language];
  const cache = await caches.open(name);
  const stored = async () => (await cache.keys()).map(({ url }) => new URL(url).pathname);
  const had = await stored();
  let losses = 0;
  // One at a time, so that the page being read keeps most of a slow connection.
  for (const path of paths.filter((each) => !had.includes(each))) {
    losses = await store(cache, path).then(() => 0, () => losses + 1);
    if (losses === MOST_LOSSES) break;
  }
  if ((await stored()).length < paths.length) return false;
  const outdated = (await caches.keys()).filter((each) => each.startsWith(`${language} `) && each !== name);
  await Promise.all(outdated.map((each) => caches.delete(each)));
  return true;
}

const filling = {};

addEventListener("message", (event) => {
  const language = event.data;
  if (!filling[language]) filling[language] = fill(language).finally(() => delete filling[language]);
  event.waitUntil(filling[language].then((isReady) => event.source.postMessage({ isReady })));
});

// Answering

async function newestCopy(path) {
  for (const cacheName of (await caches.keys()).reverse()) {
    const copy = await caches.match(path, { cacheName, ignoreVary: true });
    if (copy) return copy;
  }
}

async function offlinePage(path) {
  const shelves = Object.values(SHELVES);
  const own = shelves.filter(({ home }) => path.startsWith(home)).pop();
  for (const { offline } of [own, ...shelves]) {
    const copy = await newestCopy(offline);
    if (copy) return copy;
  }
}

function openLesson(fresh, copy) {
  const isSound = (response) => response.type === "opaqueredirect" || (isOurs(response) && response.status < 500);
  const answered = fresh.then((response) => (isSound(response) ? response : copy), () => copy);
  return Promise.race([answered, after(PATIENCE_MS.short).then(() => copy)]);
}

// A reply that came after the offline page was shown proves the network slow rather than dead.
let slowUntil = 0;

function patienceFor(path) {
  if (Date.now() < slowUntil) return PATIENCE_MS.onSlowNetwork;
  const leadsToLessons = Object.values(SHELVES).some(({ home, index }) => [home, index].includes(path));
  return leadsToLessons ? PATIENCE_MS.short : PATIENCE_MS.usual;
}

// Whatever is not a gateway's failure is shown, since it may be the Wi-Fi's login page.
async function openPage(fresh, path) {
  const response = await Promise.race([fresh.catch(() => null), after(patienceFor(path))]);
  if (response && (isOurs(response) || response.status < 500 || response.status === NETWORK_LOGIN)) return response;
  fresh.then((late) => isOurs(late) && (slowUntil = Date.now() + PATIENCE_MS.onSlowNetwork), () => {});
  // A lesson's step gives way to the whole lesson.
  return (await newestCopy(path.split("steps/")[0])) ?? (await offlinePage(path)) ?? fresh;
}

async function navigate(request, { pathname, searchParams }) {
  const fresh = fetch(request);
  // A link may have lost its last slash, or have a chat's punctuation stuck to it.
  const path = pathname.replace(/\/?([^\w/-].*)?$/, "/");
  const copy = !searchParams.has("try") && (await newestCopy(path).catch(() => null));
  return copy ? openLesson(fresh, copy) : openPage(fresh, path);
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    event.respondWith(navigate(request, url));
  } else if (isFile(url.pathname)) {
    event.respondWith(newestCopy(url.pathname).catch(() => null).then((copy) => copy ?? fetch(request)));
  }
});

// Neither step waits for the network, because pages wait for them.
addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
