// A form loses nothing and counts once: its entries are kept until the server has them.

import { isAfterSwitchingLanguage, recall, remember, withoutLanguage } from "./tab_memory.js";

// A draft lasts through reload, Back and a change of language.

// Settings are saved as they are chosen.
const FORMS = "form[method=post]:not([data-preferences]), form[data-draft]";
const SECRET_OR_UNSETTABLE = "[type=password], [type=file], [data-secret]";

// By a link or a redirect, rather than by reload, Back or the other language.
const isNewVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate" && !isAfterSwitchingLanguage;

const isFixed = (field) => field.matches("[type=hidden]:not([data-new-id])");
const isTicked = (field) => field.matches("[type=checkbox], [type=radio]");
const inputsOf = (form) => [...form.querySelectorAll("input[name], textarea[name], select[name]")];
const entriesOf = (form) => inputsOf(form).filter((field) => !isFixed(field) && !field.matches(SECRET_OR_UNSETTABLE));
const nameOf = (field) => (isTicked(field) ? `${field.name}=${field.value}` : field.name);
const propertyOf = (field) => (isTicked(field) ? "checked" : "value");
const isEntered = (field) =>
  isTicked(field) ? field.checked !== field.defaultChecked : field.type === "hidden" || field.value !== field.defaultValue;

// On a new visit, what the page says in these fields is newer than any draft.
function isGiven(field) {
  const { showsSaved } = field.form.dataset;
  return field.matches("[data-new-id]") || showsSaved === "" || showsSaved?.split(" ").includes(field.name);
}

// Its hidden fields say which turn or question a form is for, so a draft never meets another.
// Its first entry tells it from a form beside it that names the same turn.
function placeOf(form) {
  const fixed = inputsOf(form).filter((field) => isFixed(field) && field.name !== "csrfmiddlewaretoken");
  const address = form.dataset.draft || form.getAttribute("action") || location.pathname + location.search;
  return ["draft", withoutLanguage(address), entriesOf(form)[0]?.name, ...fixed.map(({ name, value }) => `${name}=${value}`)].join(" ");
}

function keepDraft(form) {
  const earlier = recall(placeOf(form))?.entries ?? {};
  const entries = entriesOf(form)
    .filter((field) => isEntered(field) || nameOf(field) in earlier)
    .map((field) => [nameOf(field), field[propertyOf(field)]]);
  remember(placeOf(form), { entries: Object.fromEntries(entries), sendingKey: form.dataset.sendingKey });
}

function dropDraft(form) {
  remember(placeOf(form), null);
}

function restoreDraft(form) {
  // Or after Back the browser would put its own, older copy over the draft.
  form.setAttribute("autocomplete", "off");
  const draft = recall(placeOf(form));
  if (!draft) return;
  if (isNewVisit) {
    for (const field of entriesOf(form).filter(isGiven)) delete draft.entries[nameOf(field)];
    remember(placeOf(form), draft);
  }
  // What a new visit sends is no repeat, even with the same entries.
  if (draft.sendingKey && !isNewVisit) form.dataset.sendingKey = draft.sendingKey;
  const changed = entriesOf(form).filter((field) => {
    const kept = draft.entries[nameOf(field)];
    // The radio button that was ticked in its place may no longer be offered.
    if (field.type === "radio" && !kept) return false;
    return kept !== undefined && kept !== field[propertyOf(field)];
  });
  for (const field of changed) field[propertyOf(field)] = draft.entries[nameOf(field)];
  keepDraft(form);
  for (const field of changed) {
    for (const name of ["input", "change"]) field.dispatchEvent(new Event(name, { bubbles: true }));
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.matches(FORMS)) keepDraft(target.form);
});

// Only once a page's own scripts are listening.
addEventListener("DOMContentLoaded", () => document.querySelectorAll(FORMS).forEach(restoreDraft));
// A lesson's questions come after its page.
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.matches("[data-background]")) target.querySelectorAll(FORMS).forEach(restoreDraft);
});

// Sends forms through htmx, so that a page outlives a failed request. A form with hx-post gets a
// fragment back and names what it acts on. Any other form that writes carries a key, by which the
// server knows a repeat, and is answered with a redirect or with its page again.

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
