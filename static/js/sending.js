// Sends forms through htmx, so that a page outlives a failed request. A form with hx-post gets a
// fragment back and names what it acts on. Any other form that writes carries a key, by which the
// server knows a repeat, and is answered with a redirect or with its page again.

import { dropDraft, keepDraft } from "./drafts.js";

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
  // A failure is also an event, which mishaps.js answers.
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
