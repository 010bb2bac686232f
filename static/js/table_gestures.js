// Playing by a second tap or a drag. The page lists the legal moves, and the server still decides.

const DRAG_PX = 10;
// A drag may end in a click, which is no second tap.
const AFTER_DRAG_MS = 200;

const all = (selector) => [...document.querySelectorAll(`#table ${selector}`)];
const ticked = () => all(".lying :checked").map(({ value }) => value);
const offered = () => all(".board")[0]?.dataset.moves;
// Out of turn no move is offered, but a card can already be lifted.
const mayDrag = () => offered() !== undefined && document.documentElement.dataset.confirm !== "always";
const isQuick = () => offered() && mayDrag();
const isBusy = () => document.querySelector("#table.playing, #table .htmx-request");
export const pickedCard = () => all(".hand :checked")[0]?.value;

let lastPicked = pickedCard();
let drag = null;
let droppedAt = -Infinity;

// What the picked card may take, among the captures that hold all of `cards`.
function outcomes(cards) {
  return (offered() ?? "").split(" ").map((move) => move.split(/[:+]/))
    .filter(([card, ...taken]) => card === pickedCard() && cards.every((each) => taken.includes(each)))
    .map((move) => move.slice(1));
}

export function sentMove() {
  const fitting = outcomes(ticked());
  return { card: pickedCard(), ticked: ticked(), taken: fitting.length === 1 ? fitting[0] : ticked() };
}

function tick(cards) {
  for (const box of all(".lying input")) box.checked = cards.includes(box.value);
}

function showChoices() {
  const fitting = isQuick() && !isBusy() ? outcomes(ticked()) : [];
  for (const box of all(".lying input")) box.parentNode.classList.toggle("takeable", fitting.flat().includes(box.value));
  for (const cue of all(".cue")) cue.textContent = fitting.length ? cue.dataset[fitting.length > 1 ? "which" : "again"] : "";
  all(".board")[0]?.classList.toggle("picked", Boolean(pickedCard()));
}

export function pick(card, taken) {
  const [input] = all(`.hand [value="${card}"]`);
  lastPicked = input?.value;
  if (taken) tick(taken);
  if (!input) return;
  input.checked = true;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

// Several outcomes wait for a choice. None is sent only on `insisting`, to hear why it is wrong.
function playIfClear(insisting) {
  const fitting = outcomes(ticked());
  if (!isQuick() || isBusy() || fitting.length > 1 || !(fitting.length || insisting)) return;
  tick(fitting[0] ?? ticked());
  all(".own-seat .button")[0].click();
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches("#table .place input")) return;
  if (lastPicked && lastPicked !== pickedCard()) tick([]);
  lastPicked = pickedCard();
  showChoices();
}, true);

document.addEventListener("click", ({ target, detail, timeStamp }) => {
  if (!isQuick() || timeStamp - droppedAt < AFTER_DRAG_MS) return;
  if (target.matches("#table .hand input") && target.value === lastPicked) playIfClear(true);
  // A keyboard's tick has no `detail`, and waits for Enter.
  if (target.matches("#table .lying :checked") && detail) playIfClear(false);
});

addEventListener("pointerdown", ({ target, clientX: x, clientY: y, button, isPrimary }) => {
  const place = target.closest("#table .hand label");
  if (place && !button && isPrimary && mayDrag()) drag = { place, x, y };
});

addEventListener("pointermove", ({ clientX, clientY, isPrimary, pointerId }) => {
  if (!drag || !isPrimary) return;
  const { place, x, y } = drag;
  if (!place.matches(".dragged")) {
    if (Math.hypot(clientX - x, clientY - y) < DRAG_PX) return;
    // The card's element may be replaced under the finger.
    document.body.setPointerCapture(pointerId);
    place.classList.add("dragged");
    if (!place.control.checked) place.control.click();
  }
  place.style.transform = `translate(${clientX - x}px, ${clientY - y}px)`;
});

// A card that is held while a new table arrives stays under the finger.
document.addEventListener("htmx:afterSwap", () => {
  if (!drag || drag.place.isConnected) return;
  const [old, place] = [drag.place, all(`.hand [value="${drag.place.control.value}"]`)[0]?.parentNode];
  drag = place && { ...drag, place };
  if (!place || !old.matches(".dragged")) return;
  place.classList.add("dragged");
  place.style.transform = old.style.transform;
}, true);

function drop({ type, clientX, clientY, timeStamp, isPrimary }) {
  if (!isPrimary) return;
  const place = drag?.place;
  drag = null;
  if (!place?.matches(".dragged")) return;
  droppedAt = timeStamp;
  const under = document.elementsFromPoint(clientX, clientY);
  if (type === "pointerup" && under.some((each) => each.matches(".middle"))) {
    const aimedAt = under.find((each) => each.matches(".takeable"));
    if (aimedAt) pick(pickedCard(), [...ticked(), aimedAt.control.value]);
    playIfClear(true);
  }
  place.classList.remove("dragged");
  place.style.transform = "";
}

addEventListener("pointerup", drop);
addEventListener("pointercancel", drop);
showChoices();
