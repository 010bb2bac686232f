// A second tap meant for one screen must not land on the next. For a moment after the screen
// changes, a shield lies where the finger last was.

import { recall, remember } from "./tab_memory.js";

const SHIELD_MS = 500;
const REACH_PX = 56;
// A stepper's buttons are meant to be tapped again and again.
const REPEATABLE = ".steps";

let last = null;

function shield({ x, y }) {
  const cover = Object.assign(document.createElement("div"), { className: "tap-shield" });
  const side = `${2 * REACH_PX}px`;
  Object.assign(cover.style, { position: "fixed", zIndex: 10, left: `${x - REACH_PX}px`, top: `${y - REACH_PX}px`, width: side, height: side });
  // Or the tap would take the focus from the new screen.
  cover.addEventListener("mousedown", (event) => event.preventDefault());
  document.body.append(cover);
  setTimeout(() => cover.remove(), SHIELD_MS);
}

addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
  if (target.closest("a, button, .hand") && !target.closest(REPEATABLE)) last = { target, x, y };
}, true);

document.addEventListener("htmx:afterSwap", () => {
  if (!last || last.target.isConnected) return;
  // A card may be followed at once by the next.
  if (last.target.closest("a, button")) shield(last);
  last = null;
});

addEventListener("pagehide", () => remember("last tap", last && { x: last.x, y: last.y }));
const beforeThisPage = recall("last tap");
if (beforeThisPage) shield(beforeThisPage);

// A held key is the keyboard's double tap.
addEventListener("keydown", (event) => {
  last = null;
  if (event.repeat && event.key === "Enter" && !event.target.closest(`textarea, ${REPEATABLE}`)) event.preventDefault();
});

// Shortcuts go by the key's place, so they work on a Persian layout too. They act only while the
// focus is in a question or at the table, and never while typing.
document.addEventListener("keydown", (event) => {
  const area = event.target.closest(".at-table") ?? event.target.closest("[hx-target]:not(main)");
  const isTyping = event.target.matches("textarea, input:not([type=radio]):not([type=checkbox])");
  if (!area || isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const place = /^Digit([1-4])$/.exec(event.code)?.[1];
  const control = place
    ? area.querySelector(`.hand .place:nth-child(${place}) input`)
    : area.querySelector(`[data-key="${event.code}"]`);
  if (control && !control.closest(".covered")) {
    event.preventDefault();
    control.focus();
    control.click();
  }
});
