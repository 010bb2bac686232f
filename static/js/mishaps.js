// A request that fails leaves the page as it is, says what happened, and can be sent again.

const notice = document.getElementById("notice");
const mishaps = document.getElementById("mishaps").content;
// The statuses under which a form comes back with the reason for its refusal.
const REFUSALS = [409, 422, 429];
const MOST_AUTOMATIC_RETRIES = 6;

let lastRequest = null;
let retries = 0;
let retryTimer = null;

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

function retryLater(seconds) {
  if (retries++ >= MOST_AUTOMATIC_RETRIES) return;
  // Spread out, so that a crowd that was turned away does not come back as one.
  retryTimer = setTimeout(tryAgain, seconds * 1000 * (1 + Math.random() / 2));
}

function explain(xhr, isOurs) {
  if (!isOurs) return showMishap(xhr.status < 500 ? "intercepted" : "unanswered");
  if (xhr.getResponseHeader("HX-Retarget")) notice.innerHTML = xhr.response;
  else showMishap(xhr.status === 503 ? "busy" : "fault");
  if (xhr.status === 503) retryLater(Number(xhr.getResponseHeader("Retry-After")) || 1);
}

document.addEventListener("htmx:beforeSend", ({ detail: { requestConfig } }) => {
  if (isBackground(requestConfig)) return;
  lastRequest = requestConfig;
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

addEventListener("online", () => {
  if (notice.querySelector("[data-retry]")) tryAgain();
});
