// For every page that the phone draws: keeps its worker awake, and shows what has not been sent.

const WORKER = "/phone/worker.js";
// A browser ends a worker that has heard nothing for 30 seconds.
const SPEAK_EVERY_MS = 10000;
// The old worker cannot end while it is serving this page's files.
const UNTIL_LOADED_MS = 1500;

const { serviceWorker } = navigator;
const say = (word) => serviceWorker.controller?.postMessage(word);
const sign = document.querySelector("[data-unsent-sign]");
let channel, isLeaving, isTapped;

async function speak() {
  say(document.hidden ? "still open" : "here");
  (await serviceWorker.getRegistration())?.installing?.postMessage("go on");
}

function hear({ data: { hasUnsent, isBehind } }) {
  if (hasUnsent === undefined) return;
  sign.hidden = !hasUnsent;
  const shown = document.querySelector("[data-shows]")?.dataset.shows;
  // A reload would cancel whatever has been tapped.
  if (!isTapped && shown && shown !== `${isBehind} ${hasUnsent}`) location.reload();
}

function removeIfAsked() {
  if (!document.querySelector("[data-removed]")) return;
  delete localStorage.keeps;
  sign.hidden = true;
  say("remove");
}

function offerTheHomeScreen(event) {
  const button = document.querySelector("[data-install]");
  if (!button) return;
  event.preventDefault();
  button.hidden = false;
  button.onclick = () => (event.prompt(), (button.hidden = true));
}

// The coach takes longer here than a server may, and no network can lose its reply.
function waitForTheCoach({ detail }) {
  if (/\/(review|analysis|analyse)\//.test(detail.path)) detail.timeout = 0;
}

// An open channel would keep the page out of the browser's cache for Back.
function arrive() {
  isLeaving = false;
  channel = new BroadcastChannel("phone");
  channel.onmessage = hear;
  speak();
}

function leave() {
  isLeaving = true;
  channel.close();
}

async function offerToUpdate() {
  (await serviceWorker.getRegistration())?.waiting?.postMessage("take over");
}

localStorage.keeps = WORKER;
document.querySelector(".brand, .menu > summary").append(sign);
arrive();
removeIfAsked();
if (document.querySelector("[data-shows]")) say("back");
setInterval(speak, SPEAK_EVERY_MS);
setTimeout(offerToUpdate, UNTIL_LOADED_MS);

addEventListener("pageshow", ({ persisted }) => persisted && arrive());
addEventListener("pagehide", leave);
addEventListener("online", () => say("back"));
addEventListener("beforeinstallprompt", offerTheHomeScreen);
addEventListener("click", ({ target }) => target.closest("a, form") && (isTapped = true), true);
document.addEventListener("htmx:configRequest", waitForTheCoach);
document.addEventListener("htmx:afterSwap", removeIfAsked);
// Leaving a page hides it too, and is no reason to sync.
document.addEventListener("visibilitychange", () => isLeaving || say(document.hidden ? "away" : "back"));
