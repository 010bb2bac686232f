// Installs a release. Until all of it is there and has been run, the one before it goes on serving.

import * as disk from "./disk.js";
import { CACHE, ownAddress, prepare, stored } from "./python.js";

const AT_ONCE = 2;
const PATIENCE_MS = 90000;
// Of the progress bar. The rest is for preparing Python, which takes about this many steps.
const DOWNLOADS_SHARE = 0.85;
const STEPS = 240;
// A failure that is not the network's would only be repeated at every page.
const FAILED = "/phone/failed";
const FAILURE_STANDS_MS = 24 * 60 * 60 * 1000;

class CutOff extends Error {}

async function download(cache, { downloads }, signal, onProgress) {
  const had = new Set((await cache.keys()).map(({ url }) => new URL(url).pathname));
  const left = downloads.filter(({ url }) => !had.has(url));
  const sizeOf = (files) => files.reduce((sum, { size }) => sum + size, 0);
  let arrived = sizeOf(downloads) - sizeOf(left);

  async function inTurn() {
    for (let file; (file = left.shift()); arrived += file.size) {
      onProgress(arrived / sizeOf(downloads));
      signal.throwIfAborted();
      const options = { integrity: file.integrity, signal: AbortSignal.timeout(PATIENCE_MS) };
      const response = await fetch(file.url, options).catch(() => Promise.reject(new CutOff()));
      await cache.put(file.url, response);
    }
  }
  const outcomes = await Promise.allSettled(Array.from({ length: AT_ONCE }, inTurn));
  const failed = outcomes.find(({ reason }) => reason);
  if (failed) throw failed.reason;
}

async function setUp(cache, release, runtime, onStep) {
  const keep = (name, content, options) => cache.put(ownAddress(release, name), new Response(content, options));
  const python = await prepare(release, runtime, onStep, keep);
  // On a copy that is never saved, so that a release which cannot migrate this phone's data stops here.
  const kept = await disk.read();
  disk.attach(python, kept);
  kept.database.close();
  python.call("start", [release.id]);
  const [pages] = python.call("starting_pages", []);
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  for (const [language, page] of Object.entries(pages)) await keep(language, page, { headers });
}

export async function install(release, runtime, signal, tell) {
  const cache = await caches.open(CACHE);
  const failure = await stored(FAILED).then((response) => response.json(), () => null);
  try {
    if (failure?.id === release.id && Math.abs(Date.now() - failure.at) < FAILURE_STANDS_MS) throw failure;
    await download(cache, release, signal, (share) => tell({ state: "coming", progress: share * DOWNLOADS_SHARE }));
    let steps = 0;
    await setUp(cache, release, runtime, () => {
      signal.throwIfAborted();
      tell({ state: "preparing", progress: DOWNLOADS_SHARE + (1 - DOWNLOADS_SHARE) * Math.min(++steps / STEPS, 1) });
    });
  } catch (error) {
    const state = error instanceof CutOff ? "cut" : error.name === "QuotaExceededError" ? "full" : "unable";
    if (signal.aborted) throw error;
    if (state === "unable") console.error(error.message ?? error);
    tell({ state });
    const noted = JSON.stringify({ id: release.id, at: Date.now(), name: error.name });
    if (state !== "cut" && error !== failure) await cache.put(FAILED, new Response(noted));
    throw error;
  }
}

export const forgetFailure = async () => (await caches.open(CACHE)).delete(FAILED);

// The stored lessons go too, since Python now draws them.
export async function tidy(release) {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  const cache = await caches.open(CACHE);
  const needed = new Set(release.downloads.map(({ url }) => url));
  for (const request of await cache.keys()) {
    const { pathname } = new URL(request.url);
    if (!needed.has(pathname) && !pathname.startsWith(ownAddress(release, ""))) await cache.delete(request);
  }
}
