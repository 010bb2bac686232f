// On one phone, a hand is face up only while its owner is likely to be holding the phone.

// For how long after its tap a reply may show a hand. After a move, the phone is soon passed on.
const HELD_MS = { afterAMove: 1500, afterAskingForIt: 4000 };

const inTable = (selector) => document.querySelector(`#table ${selector}`);
let touchedAt = -Infinity;
let heldUntil = 0;

function coverHand({ isLate } = {}) {
  const parts = inTable(".board:not(.covered) [data-cover]")?.content.cloneNode(true);
  if (!parts) return;
  const notPlayed = parts.querySelector("[data-if-late]");
  (isLate ? notPlayed?.nextElementSibling : notPlayed)?.remove();
  inTable(".hand").append(parts.querySelector(".face-down"));
  inTable(".board").prepend(parts.querySelector(".cover"));
  inTable(".board").classList.add("covered");
  for (const spoken of document.querySelectorAll(".read-out p, #announcer p")) spoken.remove();
}

function showHand() {
  for (const part of [".cover", ".face-down"]) inTable(part).remove();
  inTable(".board").classList.remove("covered");
  (inTable(".hand :checked") ?? inTable(".hand input")).focus({ preventScroll: true });
}

for (const name of ["pointerup", "click", "keydown"]) {
  addEventListener(name, ({ isTrusted }) => isTrusted && (touchedAt = performance.now()), true);
}

document.addEventListener("htmx:beforeSend", ({ target }) => {
  if (!target.matches("#table .move")) return;
  // Whoever sends a covered move again may be the next player.
  heldUntil = inTable(".covered") ? 0 : touchedAt + (inTable(".hand") ? HELD_MS.afterAMove : HELD_MS.afterAskingForIt);
  coverHand();
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "table" && (performance.now() > heldUntil || document.hidden)) coverHand({ isLate: true });
}, true);

document.addEventListener("click", ({ target }) => {
  if (target.closest(".covered .cover button")) showHand();
  // The cards are where one taps to play, so they only point to the button.
  else if (target.closest(".face-down")) inTable(".cover button").animate({ opacity: [1, 0.3, 1] }, 500);
});
document.addEventListener("visibilitychange", () => document.hidden && coverHand());
addEventListener("pagehide", coverHand);
