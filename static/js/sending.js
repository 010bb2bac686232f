// Sends forms through htmx, so that a page outlives a failed request. A form with hx-post gets a
// fragment back and names what it acts on. Any other form that writes carries a key, by which the
// server knows a repeat, and is answered with a redirect or with its page again.

import { dropDraft, keepDraft } from "./tab_memory.js";

// The button whose click is submitting a form. Safari 14 has no `submitter`.
let pressed = null;

document.addEventListener("click", ({ target }) => {
  pressed = target.closest("button");
  setTimeout(() => (pressed = null));
}, true);

function submitterOf({ elt, triggeringEvent }) {
  return triggeringEvent?.type === "submit" && pressed?.form === elt ? pressed : null;
}

function fieldsOf(form, submitter) {
  const standIn = Object.assign(document.createElement("input"), { type: "hidden" });
  if (submitter?.name) submitter.after(Object.assign(standIn, { name: submitter.name, value: submitter.value }));
  const fields = new FormData(form);
  standIn.remove();
  return fields;
}

// Left to itself, htmx resends the last button pressed, and lets it replace fields of its name.
document.addEventListener("htmx:configRequest", ({ detail: request }) => {
  const { elt: form, verb } = request;
  if (!form.matches("form")) return;
  // A file gets time to go at 10 KB a second.
  request.timeout += form.file?.files[0]?.size / 10 || 0;
  request.submitter = submitterOf(request);
  request.parameters = fieldsOf(form, request.submitter);
  const address = form.getAttribute(`hx-${verb}`) ?? form.getAttribute("action");
  request.path = request.submitter?.getAttribute("formaction") || address || location.href;
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !form.matches("[method=post]") || !window.htmx) return;
  event.preventDefault();
  if (!form.dataset.sendingKey) form.dataset.sendingKey = crypto.getRandomValues(new Uint32Array(4)).join("-");
  keepDraft(form);
  const headers = { "HX-Boosted": "true", "Idempotency-Key": form.dataset.sendingKey };
  const wholePage = { target: "main", select: "main", swap: "outerHTML" };
  // A failure is also an event, which is answered below.
  window.htmx.ajax("post", "", { source: form, event, headers, ...wholePage }).catch(() => {});
});

document.addEventListener("htmx:afterRequest", ({ detail: { xhr, elt } }) => {
  const next = xhr.getResponseHeader("HX-Redirect");
  if (!next || !elt.matches("form")) return;
  dropDraft(elt);
  // To go to an anchor of this very page loads nothing.
  const url = new URL(next, location.href);
  if (url.hash && url.pathname + url.search === location.pathname + location.search) location.reload();
});

// Back must show a game or a score as it is now, not as the browser froze it.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  if (!document.querySelector(".lesson")) location.reload();
  for (const waiting of document.querySelectorAll(".htmx-request")) waiting.classList.remove("htmx-request");
});

// A request that fails leaves the page as it is, says what happened, and can be sent again.

const notice = document.getElementById("notice");
const mishaps = document.getElementById("mishaps").content;
// The statuses under which a form comes back with the reason for its refusal.
const REFUSALS = [409, 422, 429];
const MOST_RETRIES = 6;

let lastRequest = null;
let retries = 0;
let retryTimer = null;
// The site itself has said no, so to send it again at once would change nothing.
let isRefused = false;

const isBackground = ({ elt }) => elt.matches("[data-background]");

function clearNotice() {
  clearTimeout(retryTimer);
  notice.textContent = "";
}

function showMishap(name) {
  clearNotice();
  notice.append(mishaps.querySelector(`[data-mishap=${name}]`).cloneNode(true));
}

function tryAgain() {
  const token = notice.querySelector("[data-fresh-token]")?.dataset.freshToken;
  if (token) for (const field of document.getElementsByName("csrfmiddlewaretoken")) field.value = token;
  clearNotice();
  const { submitter, elt } = lastRequest;
  if (submitter || !elt.matches("form")) (submitter ?? elt).click();
  else window.htmx.trigger(elt, "submit");
}

export function resendIfHeldUp() {
  const isHeldUp = !isRefused && notice.querySelector("[data-retry]");
  if (isHeldUp) tryAgain();
  return isHeldUp;
}

function retryLater(seconds) {
  if (retries++ >= MOST_RETRIES) return;
  // Spread out, so that a crowd that was turned away does not come back as one.
  retryTimer = setTimeout(tryAgain, seconds * 1000 * (1 + Math.random() / 2));
}

function explain(xhr, isOurs) {
  isRefused = isOurs && xhr.status !== 503;
  if (!isOurs) return showMishap(xhr.status < 500 ? "intercepted" : "unanswered");
  if (xhr.getResponseHeader("HX-Retarget")) notice.innerHTML = xhr.response;
  else showMishap(xhr.status === 503 ? "busy" : "fault");
  if (xhr.status === 503) retryLater(Number(xhr.getResponseHeader("Retry-After")) || 1);
}

document.addEventListener("htmx:beforeSend", ({ detail: { requestConfig } }) => {
  if (isBackground(requestConfig)) return;
  [lastRequest, isRefused] = [requestConfig, false];
  clearNotice();
});

document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr, requestConfig } = event.detail;
  const isOurs = xhr.getResponseHeader("X-Site") === "chaharbarg";
  const isPage = (xhr.status < 400 || REFUSALS.includes(xhr.status)) && !xhr.getResponseHeader("HX-Retarget");
  if (isOurs && isPage) {
    retries = 0;
    return;
  }
  event.preventDefault();
  if (!isBackground(requestConfig)) explain(xhr, isOurs);
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (REFUSALS.includes(detail.xhr.status)) Object.assign(detail, { shouldSwap: true, isError: false });
}, true);

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail }) => {
    if (!isBackground(detail.requestConfig)) showMishap(navigator.onLine ? "unanswered" : "offline");
  });
}

notice.addEventListener("click", ({ target }) => {
  if (target.closest("[data-retry]")) tryAgain();
  if (target.closest("[data-dismiss]")) clearNotice();
});

// What is being changed is not sent until its owner says so.
document.addEventListener("input", clearNotice);

// An update has replaced the form, so only the new one can be sent.
document.addEventListener("htmx:afterSwap", () => {
  if (!lastRequest?.elt.isConnected) notice.querySelector("[data-retry]")?.remove();
});

addEventListener("online", resendIfHeldUp);
