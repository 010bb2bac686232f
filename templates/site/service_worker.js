// Keeps the lessons and their files for reading offline. They are the same for everyone and are
// fetched without cookies; no other page is ever stored, so none can reach the next learner.
"use strict";

const KEPT = {{ kept|safe }};
const CACHE = `${KEPT.language} ${KEPT.release}`;
const PATIENCE_MS = 4000;

async function install() {
  const cache = await caches.open(CACHE);
  // One at a time, so that the page being read keeps most of a slow connection.
  for (const url of [...KEPT.assets, KEPT.offline, ...KEPT.lessons]) {
    await cache.add(new Request(url, { credentials: KEPT.assets.includes(url) ? "same-origin" : "omit" }));
  }
  await skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name !== CACHE) await caches.delete(name);
  }
  await clients.claim();
}

async function navigate(request) {
  const { pathname, search } = new URL(request.url);
  const kept = (url) => caches.match(url, { ignoreVary: true });
  const lesson = request.method === "GET" && KEPT.lessons.includes(pathname) && (await kept(pathname));
  const fresh = fetch(request).catch(async () => lesson || kept(KEPT.offline));
  if (!lesson || search) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, lesson));
  return Promise.race([fresh.then((response) => (response.status >= 500 ? lesson : response)), late]);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate") {
    event.respondWith(navigate(request));
  } else if (KEPT.assets.includes(new URL(request.url).pathname)) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  }
});
