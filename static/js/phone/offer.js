// Shows the offer to keep the site, where the browser can run it. Old browsers read this too.

function hasModuleWorkers() {
  let isRead = false;
  // The address is refused at once, but only after the options that the browser knows have been read.
  const options = { get type() { isRead = true; return "module"; } };
  navigator.serviceWorker.register("blob:", options).catch(() => {});
  return isRead;
}

function isAble() {
  try {
    const needed = [localStorage, indexedDB, caches, WebAssembly.Exception, AbortSignal.timeout, "CompressionStream" in window];
    return needed.every(Boolean) && hasModuleWorkers();
  } catch {
    return false;
  }
}

export const canKeep = isAble();

function show() {
  for (const offer of document.querySelectorAll("[data-offer]")) offer.hidden = !canKeep || "keeps" in localStorage;
}

document.addEventListener("htmx:afterSwap", show);
show();
