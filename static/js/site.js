// What every page gets. Each works without it: a browser too old to read these modules runs none
// of them, htmx stays disabled, and the forms are plain.

import "./taps_and_keys.js";
import "./offline.js";
import "./running_sum.js";
import "./sending.js";
import "./links.js";

document.body.removeAttribute("hx-disable");

// Only a member of a circle fetches this.
try {
  if (localStorage.circles) import("./circles/calls.js").catch(() => {});
} catch {
  // With storage blocked, only the pages that know of a circle load it.
}
