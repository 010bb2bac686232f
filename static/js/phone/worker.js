// The service worker of a phone that keeps the site. It hands each request to Python, which either
// answers it or names a step to take first.

import { wipe } from "./disk.js";
import { install, tidy } from "./install.js";
import { after, fromTheServer } from "./network.js";
import { CACHE, Missing, ownAddress, stored } from "./python.js";
import { NotSaved, Site } from "./site.js";
import { Sync } from "./sync.js";

const START = "/phone/start/";
const PATIENCE_MS = { sync: 4000, try: 3000, ask: 6000, onASlowNetwork: 60000 };
const REST_AFTER_A_FAULT_MS = 30000;
const AT_A_TABLE = /\/play\/.*[0-9a-f-]{36}/;
const WITHOUT_A_BODY = [204, 304];

const channel = new BroadcastChannel("phone");
const tell = (news) => channel.postMessage(news);
const languageOf = ({ pathname }) => (pathname.startsWith("/en/") ? "en" : "fa");

function asResponse({ status, headers }, content, url) {
  if (headers.Location) return Response.redirect(new URL(headers.Location, url), status);
  return new Response(WITHOUT_A_BODY.includes(status) ? null : content, { status, headers });
}

export function serve(release, runtime) {
  const site = new Site(release, runtime);
  const sync = new Sync(site, report);
  const cancelling = new AbortController();
  // Until then, everything goes to the server.
  let restsUntil = 0;
  let isBroken, repairing;
  // A reply that came too late proves the network slow rather than dead.
  let slowUntil = 0;

  async function report() {
    const [status] = await site.call("status", [], { mayGoUnsaved: true }).catch(() => [{}]);
    tell(status);
    if (status.hasUnsent) sync.soon();
    // Where the browser can, it wakes this worker when the network is back, even with no tab open.
    if (status.hasUnsent && sync.failures) registration.sync?.register("unsent").catch(() => {});
  }

  function giveUp(error) {
    console.error(error);
    restsUntil = performance.now() + REST_AFTER_A_FAULT_MS;
    isBroken = !(error instanceof Missing);
    if (!isBroken && !repairing) repairing = repair().finally(() => (repairing = null));
  }

  // The browser has taken some of the files, so they are installed again. The data is still there.
  async function repair() {
    restsUntil = Infinity;
    const isDone = await install(release, runtime, cancelling.signal, tell).then(() => true, () => false);
    restsUntil = isDone ? 0 : performance.now() + REST_AFTER_A_FAULT_MS;
    if (isDone) tell({ state: "ready" });
  }

  // For the download's page, which the server has drawn although this worker is installed.
  function sayHowItStands() {
    if (isServing()) return start().then(() => isServing() && tell({ state: "ready" }));
    if (isBroken) tell({ state: "unable" });
  }

  async function ask(asked, body) {
    const mayGoUnsaved = asked.method !== "POST" || asked.steps.includes("unsaved");
    try {
      return await site.call("answer", [asked], { body, mayGoUnsaved });
    } catch (error) {
      if (!(error instanceof NotSaved) || asked.steps.includes("unsaved")) throw error;
      // If the store had only been emptied or overtaken, a fresh start will do.
      asked.steps.push(error.message === "QuotaExceededError" || asked.steps.includes("again") ? "unsaved" : "again");
      return ask(asked, body);
    }
  }

  async function answer({ request, clientId }, url) {
    const { method, referrer } = request;
    const isPost = method === "POST";
    const body = new Uint8Array(isPost ? await request.clone().arrayBuffer() : 0);
    const headers = { ...Object.fromEntries(request.headers), referer: referrer };
    const asked = { method, headers, origin: url.origin, address: url.href, isPage: request.mode === "navigate", steps: [] };
    if (asked.isPage) sync.notePage(languageOf(url));
    for (;;) {
      const [reply, content] = await ask(asked, body);
      const { step } = reply;
      if (!step) {
        if (isPost) setTimeout(report);
        return asResponse(reply, content, url);
      }
      asked.steps.push(step);
      if (step === "fail") return Response.error();
      if (step === "wait") {
        await after(0);
        if (!asked.isPage && !(await clients.get(clientId))) return Response.error();
      } else if (step === "sync") await Promise.race([sync.now(true), after(PATIENCE_MS.sync)]);
      else {
        const isSlow = step === "ask" && performance.now() < slowUntil;
        const patience = asked.isPage || step === "try" ? !isPost && PATIENCE_MS[isSlow ? "onASlowNetwork" : step] : 0;
        const onLate = () => (slowUntil = performance.now() + PATIENCE_MS.onASlowNetwork);
        const response = await fromTheServer(request.clone(), { patience, onLate, onlyOurs: step === "try" });
        if (response && isPost) await heard(response, url);
        if (response) return response;
      }
    }
  }

  async function heard(response, url) {
    if (response.status === 204) return;
    const isTaken = response.type === "opaqueredirect" || response.redirected || response.headers.has("HX-Redirect");
    await site.call("hear", [url.href, isTaken], { mayGoUnsaved: true });
    if (isTaken) sync.now();
    else sync.soon();
  }

  async function respond(event, url) {
    const { request } = event;
    try {
      // Starting blocks this thread, so a page is painted first, and asks for the start itself.
      const isWaitedFor = request.mode === "navigate" && request.method === "GET" && !site.hasStarted;
      if (isWaitedFor) return await stored(ownAddress(release, languageOf(url)));
      return await answer(event, url);
    } catch (error) {
      giveUp(error);
      event.waitUntil(Promise.resolve(repairing));
      return fetch(request);
    }
  }

  async function start() {
    await site.call("status", [], { mayGoUnsaved: true }).catch(giveUp);
    return new Response(null, { status: 204 });
  }

  async function remove() {
    restsUntil = Infinity;
    site.stop();
    await Promise.all([registration.unregister(), caches.delete(CACHE), wipe()]);
  }

  // An update waits for its turn, unless the release before it has lost its files.
  async function installAndTakeOver() {
    const kept = await (await caches.open(CACHE)).keys();
    const isUpdate = registration.active?.scriptURL === location.href && kept.some(({ url }) => url.endsWith("/memory"));
    await install(release, runtime, cancelling.signal, tell);
    if (!isUpdate) skipWaiting();
  }

  async function takeOverUnlessAtATable() {
    const pages = await clients.matchAll({ includeUncontrolled: true });
    if (!pages.some(({ url }) => AT_A_TABLE.test(url))) skipWaiting();
  }

  // What a page can say. Any message keeps the browser from ending an idle worker.
  const isServing = () => performance.now() > restsUntil;
  const HEARD = {
    here: () => isServing() && (sync.isDue && sync.soon(), report()),
    back: () => isServing() && sync.now(true),
    away: () => isServing() && sync.now(),
    ready: sayHowItStands,
    cancel: () => cancelling.abort(),
    "take over": takeOverUnlessAtATable,
    remove,
  };

  addEventListener("fetch", (event) => {
    const { request } = event;
    const url = new URL(request.url);
    if (url.origin !== location.origin) return;
    if (url.pathname === START) event.respondWith(start());
    else if (url.pathname.startsWith("/static/")) event.respondWith(stored(url.pathname).catch(() => fetch(request)));
    else if (isServing() && !release.notPythons.some((start) => url.pathname.startsWith(start))) event.respondWith(respond(event, url));
  });
  addEventListener("message", (event) => event.waitUntil(Promise.resolve(HEARD[event.data]?.())));
  addEventListener("sync", (event) => event.waitUntil(sync.now().then((isDone) => isDone || Promise.reject())));
  addEventListener("install", (event) => {
    event.waitUntil(installAndTakeOver());
  });
  addEventListener("activate", (event) => event.waitUntil(tidy(release).then(() => clients.claim())));
}
