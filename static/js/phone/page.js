// For every page that the phone draws: keeps its worker awake, and shows what has not been sent.

const WORKER = "/phone/worker.js";
// A browser ends a worker that has heard nothing for 30 seconds.
const SPEAK_EVERY_MS = 10000;

const { serviceWorker } = navigator;
const say = (word) => serviceWorker.controller?.postMessage(word);
const sign = document.querySelector("[data-unsent-sign]");

async function speak() {
  say(document.hidden ? "still open" : "here");
  (await serviceWorker.getRegistration())?.installing?.postMessage("go on");
}

function hear({ data: { hasUnsent, isBehind } }) {
  if (hasUnsent === undefined) return;
  sign.hidden = !hasUnsent;
  const shown = document.querySelector("[data-shows]")?.dataset.shows;
  if (!isSending && shown && shown !== `${isBehind} ${hasUnsent}`) location.reload();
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

localStorage.keeps = WORKER;
document.querySelector(".brand").append(sign);
document.addEventListener("htmx:configRequest", waitForTheCoach);
let channel;
const listen = () => ((channel = new BroadcastChannel("phone")).onmessage = hear);
listen();
addEventListener("pagehide", () => channel.close());
addEventListener("pageshow", ({ persisted }) => persisted && (listen(), speak()));
let isSending = false;
addEventListener("submit", () => (isSending = true), true);
setInterval(speak, SPEAK_EVERY_MS);
speak();
if (document.querySelector("[data-shows]")) say("back");
setTimeout(async () => (await serviceWorker.getRegistration())?.waiting?.postMessage("take over"), 1500);
addEventListener("online", () => say("back"));
addEventListener("beforeinstallprompt", offerTheHomeScreen);
document.addEventListener("htmx:afterSwap", removeIfAsked);
removeIfAsked();

// Leaving a page hides it too, and is no reason to sync.
let isLeaving = false;
addEventListener("pagehide", () => (isLeaving = true));
document.addEventListener("visibilitychange", () => isLeaving || say(document.hidden ? "away" : "back"));
