// Sharing, copying and printing, the same place in the other language, and a link's anchor.

import { announce } from "./swaps.js";
import { withoutLanguage } from "./tab_memory.js";

const { copied, copyByHand } = document.getElementById("notice").dataset;
const COPIED_MS = 3000;

async function copy(text, control) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    return false;
  }
  const label = control.innerHTML;
  announce(copied);
  if (control.textContent !== copied) setTimeout(() => (control.innerHTML = label), COPIED_MS);
  control.textContent = copied;
  return true;
}

async function share(link) {
  const copying = copy(link.href, link);
  if (navigator.share) navigator.share({ url: link.href }).catch(() => {});
  else if (!(await copying)) prompt(copyByHand, link.href);
}

function inLanguage(language) {
  const here = withoutLanguage(location.pathname) + location.search + location.hash;
  return location.origin + (language === "fa" ? "" : `/${language}`) + here;
}

// The rules page has these choices too, and must start from what is ticked here.
function withTicks(link) {
  const query = new URLSearchParams(link.search);
  for (const name of ["rules", "players", "partners", "length"]) {
    const ticked = document.querySelector(`main [name=${name}]:checked`);
    if (ticked) query.set(`ticked-${name}`, ticked.value);
  }
  return query;
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("a, button");
  if (control?.matches("[data-share]")) {
    event.preventDefault();
    share(control);
  } else if (control?.matches("[data-copy]")) {
    const field = document.getElementById(control.dataset.copy);
    field.select();
    copy(field.value, control);
  } else if (control?.matches("[data-takes-ticks]")) {
    control.search = withTicks(control);
  } else if (control?.matches("[data-print]")) {
    print();
  } else if (control?.matches("[data-language]")) {
    // htmx may have moved on since the page was drawn, and the offline page stands at any address.
    control.href = inLanguage(control.lang);
  }
});

// The server mends the rest of a link that a chat has stuck something to, but never sees this part.
const anchor = /^#(\w+(?:-\w+)*)/.exec(location.hash);
if (anchor && anchor[0] !== location.hash && document.getElementById(anchor[1])) location.replace(anchor[0]);
