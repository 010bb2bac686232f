// Things to try store nothing on the server, so the tab keeps how each was left: through a reload,
// and into the other language.

import { recall, remember, withoutLanguage } from "./tab_memory.js";

const BLOCKS = ".lesson > .try[id]";
const language = document.documentElement.lang;
const lesson = withoutLanguage(location.pathname);
const keyOf = (block) => `tried ${lesson} ${block.id}`;
// A block whose wording has changed since is another block.
const wordings = new Map([...document.querySelectorAll(BLOCKS)].map(({ id, textContent }) => [id, textContent]));

function keep(block, query, html) {
  remember(keyOf(block), { language, wording: wordings.get(block.id), query, html });
}

function show(block, html) {
  block.outerHTML = html;
  window.htmx.process(document.getElementById(block.id));
}

async function restore(block) {
  const kept = recall(keyOf(block));
  if (kept?.wording === wordings.get(block.id)) return show(block, kept.html);
  if (!kept || kept.language === language) return;
  const response = await fetch(location.pathname + kept.query, { headers: { "HX-Request": "true" } });
  const html = await response.text();
  if (!response.ok || !response.headers.has("X-Site") || !block.isConnected) return;
  keep(block, kept.query, html);
  show(block, html);
}

document.addEventListener("htmx:afterSwap", ({ target, detail: { xhr } }) => {
  if (target.matches(BLOCKS)) keep(target, new URL(xhr.responseURL).search, xhr.response);
});

// An address with a query of its own says what to show.
const blocks = new URLSearchParams(location.search).has("try") ? [] : [...document.querySelectorAll(BLOCKS)];
const started = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
export const restored = started.then(() => Promise.allSettled(blocks.map(restore)));
