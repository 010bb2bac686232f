// The table in play. A move sets off before the server answers, and a reply's moves are acted out
// on the table as it stood before the new one is shown.

import { announce, spoken } from "./swaps.js";
import { pick, pickedCard, sentMove } from "./table_gestures.js";

// Moves cards about the table. The server says what happened; nothing here knows a rule.

const BEAT_MS = { slow: 700, normal: 400, fast: 200, instant: 0 };
const settings = document.documentElement.dataset;
let beat = 0;
let wake = null;
let audio = null;

const resetPace = () => (beat = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : BEAT_MS[settings.pace]);

function hurry() {
  beat = 0;
  wake?.();
}

const pause = (beats) => new Promise((resolve) => setTimeout((wake = resolve), beats * beat));

function sound(motion) {
  if (settings.sound !== "on") return;
  audio = audio ?? new (window.AudioContext ?? window.webkitAudioContext)();
  const pitches = motion.querySelector(".cheer") ? [523, 659, 784, 1047] : motion.dataset.taken ? [392, 523] : [262];
  pitches.forEach((frequency, order) => {
    const start = audio.currentTime + order * 0.09;
    const [tone, volume] = [audio.createOscillator(), audio.createGain()];
    tone.type = "triangle";
    tone.frequency.value = frequency;
    volume.gain.setValueAtTime(0.15, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.25);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.25);
  });
}

function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

// The transform that puts an element's centre on a point, from wherever it is now.
function towards(element, { x, y }) {
  const [now, { e, f }] = [centre(element), new DOMMatrix(getComputedStyle(element).transform)];
  return `translate(${e + x - now.x}px, ${f + y - now.y}px)`;
}

function glide(element, from, to, options) {
  return element.animate([from, to], { duration: beat * 0.7, easing: "cubic-bezier(.2, .7, .3, 1)", ...options });
}

function flyTo(element, point, scale, opacity = 1) {
  const from = { transform: getComputedStyle(element).transform, opacity: 1 };
  return glide(element, from, { transform: `${towards(element, point)} scale(${scale})`, opacity }, { fill: "forwards" });
}

function flyFrom(element, point, scale = 1, delay = 0) {
  const from = { transform: `${towards(element, point)} scale(${scale})`, opacity: delay ? 0 : 1 };
  glide(element, from, { transform: getComputedStyle(element).transform, opacity: 1 }, { delay, fill: "backwards" });
}

const placesOf = (cards, within) =>
  cards.map((card) => within.querySelector(`[value="${card}"], [data-lying="${card}"]`)?.closest(".place")).filter(Boolean);

// A capturing card lands across what it takes, and any other in its cell.
function landing(board, prey, cell) {
  const { x, y } = centre(prey[0] ?? cell ?? board.querySelector(".lying"));
  const aside = (prey[0]?.offsetWidth ?? 0) / 3;
  return { x: x + aside, y: y + aside * 1.6 };
}

const cellOf = (board, number) => board.querySelector(".lying .cards").children[number];

function setOff(move, board) {
  const [place, ...prey] = placesOf([move.card, ...move.taken], board);
  const scale = board.querySelector(".lying .place").offsetWidth / place.offsetWidth;
  const flight = flyTo(place, landing(board, prey, cellOf(board, board.dataset.nextPlace)), scale);
  const mark = (isSent) => [place, ...prey].forEach((each) => each.classList.toggle("sent", isSent));
  place.style.transform = "";
  mark(true);
  function comeBack() {
    const at = centre(place);
    flight.cancel();
    mark(false);
    flyFrom(place, at);
  }
  return { ...move, place, comeBack };
}

function deal(board) {
  const stock = centre(board.querySelector(".stock"));
  board.querySelectorAll(".hand .place, .held .card").forEach((card, order) => flyFrom(card, stock, 0.6, ((order + 1) * beat) / 9));
}

async function play(motion, board, prey, sent) {
  const { seat, card: name, place: number } = motion.dataset;
  const card = motion.querySelector(".place");
  const held = placesOf([name], board)[0] ?? board.querySelectorAll(".seats .held")[seat - 1].querySelector(".card:last-child");
  const [from, cell] = [centre(held ?? board), cellOf(board, number)];
  held?.classList.add("departed");
  if (Number(seat)) held?.remove();
  card.dataset.lying = name;
  if (cell && !cell.firstChild) {
    cell.replaceWith(card);
  } else {
    card.classList.add("hovering");
    board.querySelector(".lying").append(card);
    card.style.transform = towards(card, landing(board, prey));
  }
  flyFrom(card, from, Number(seat) ? 0.5 : 1);
  await pause(name === sent?.card ? 0.4 : 1.1);
  return card;
}

async function collect(won, board, pile, beats) {
  won.forEach((each) => each.classList.add("taken"));
  await pause(beats);
  const seat = board.querySelectorAll(".seats .seat")[pile - 1] ?? board.querySelector(".own-seat");
  for (const each of won) flyTo(each, centre(seat.querySelector(".stack")), 0.4, 0.3);
  await pause(0.7);
  for (const each of won) each.replaceWith(each.matches(".hovering") ? "" : document.createElement("span"));
}

async function actOut(motions, board, sent) {
  for (const stale of board.querySelectorAll(".bare, .log p, .message")) stale.remove();
  for (const motion of motions) {
    if (!beat) return;
    const { card, taken, pile } = motion.dataset;
    const won = placesOf(taken.split(" "), board);
    board.querySelector(".log").append(motion.querySelector("p"));
    sound(motion);
    if (card) won.push(await play(motion, board, won, sent));
    const shout = motion.querySelector(".shout");
    if (shout) board.querySelector(".lying").append(shout);
    if (taken) await collect(won, board, pile, shout ? 3 : card === sent?.card ? 0.3 : 1.3);
    shout?.remove();
  }
}

// Holds back each new table until its moves have been acted out.

const READ_ITEMS = ".place .card, .name, .held, .partner, .tally > *, .status > *";

const inTable = (selector) => document.querySelector(`#table ${selector}`);
const isActing = () => document.querySelector("#table.playing");

// The move on its way to the server, and the table before the latest swap.
let sent = null;
let before = null;
let acting = Promise.resolve();

function noteTable(request) {
  // A hint and an undo start the move afresh, as they do without a script.
  const card = !request.submitter?.matches("[name=hint], [name=undo]") && pickedCard();
  before = {
    ...inTable(".board")?.dataset,
    picked: card !== sent?.card && card,
    at: sent && centre(sent.place),
    isAskedFor: request.elt.matches("form"),
  };
}

function motionsIn(html) {
  const motions = new DOMParser().parseFromString(html, "text/html").querySelector(".motions")?.content.children;
  const next = [...(motions ?? [])].findIndex(({ dataset }) => dataset.turn === inTable(".board")?.dataset.turn);
  return next < 0 || document.hidden ? [] : [...motions].slice(next);
}

async function actAndShow(html, request) {
  const table = document.getElementById("table");
  const motions = motionsIn(html);
  table.classList.add("playing");
  try {
    if (resetPace() && motions.length) await actOut(motions, table, sent);
    else if (motions.length) sound(motions.find((motion) => motion.querySelector(".cheer")) ?? motions[0]);
  } finally {
    noteTable(request);
    window.htmx.swap(table, html, { swapStyle: "outerHTML" });
  }
}

function refreshStory() {
  const story = document.querySelector(".story[open]");
  if (story) window.htmx.trigger(story, "stale");
}

document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.closest(".playing")) return event.preventDefault();
  if (!event.target.matches("#table .move") || !pickedCard()) return;
  resetPace();
  sent = setOff(sentMove(), inTable(".board"));
});

// Every new table comes this way, whether or not a tap asked for it.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id !== "table" || !detail.shouldSwap) return;
  detail.shouldSwap = false;
  detail.target.classList.add("playing");
  hurry();
  acting = acting.then(() => actAndShow(detail.serverResponse, detail.requestConfig)).catch(console.error);
});

// No table came back, so the move returns to the hand, ready to be sent again.
document.addEventListener("htmx:afterRequest", ({ target }) => {
  if (!sent || isActing() || !target.matches(".move")) return;
  sent.comeBack();
  pick(sent.card, sent.ticked);
  sent = null;
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "table") return;
  // A round's end is read from its top. A tap is about the cards, which win where not all fits.
  if (before.turn && inTable(".ending")) scrollTo(0, 0);
  else if (before.isAskedFor || inTable("[data-focus]")) {
    for (const part of [inTable(".own-seat"), ...target.querySelectorAll(".board .place .card")]) {
      part?.scrollIntoView({ block: "nearest" });
    }
  }
  const refused = sent && inTable(`.hand [value="${sent.card}"]`);
  if (refused) flyFrom(refused.parentNode, before.at);
  pick(pickedCard() ?? before.picked);
  if (inTable(".board")?.dataset.deal > Number(before.deal)) deal(target);
  sent = null;
  for (const stale of document.querySelectorAll(".read-out p")) stale.remove();
  refreshStory();
}, true);

document.addEventListener("toggle", ({ target }) => target.matches(".story") && refreshStory(), true);

// A tap, a key or the start of a drag skips to the end, but picking the next card does not.
for (const name of ["pointerdown", "keydown", "gotpointercapture"]) {
  addEventListener(name, ({ target }) => (name === "keydown" || !target.closest(".hand")) && isActing() && hurry());
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-read-table]")) return;
  const shown = document.querySelector(".read-out");
  const label = (element) => element.getAttribute("aria-label");
  const itemsOf = (part) => [...part.querySelectorAll(READ_ITEMS)].map((item) => label(item) ?? spoken(item));
  const lines = [".lying", ".board:not(.covered) .hand", ".seat", ".stock", ".status"]
    .flatMap((selector) => [...document.querySelectorAll(`#table ${selector}`)])
    .map((part) => [label(part), itemsOf(part).join(shown.dataset.comma) || spoken(part)])
    .map((words) => `${words.filter(Boolean).join(": ")}.`);
  shown.textContent = "";
  shown.append(...lines.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
  shown.scrollIntoView({ block: "nearest" });
  announce(lines.join(" "));
});
