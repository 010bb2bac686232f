// Keeps what was entered in a form that writes, through reload and Back, until it is saved.

import { recall, remember } from "./tab_memory.js";

const FORMS = "form[method=post]";
const SECRET_OR_UNSETTABLE = "[type=password], [type=file], [data-secret]";

// By a link or a redirect, rather than by reload or Back.
const isNewVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";

const isFixed = (field) => field.matches("[type=hidden]:not([data-new-id])");
const isTicked = (field) => field.matches("[type=checkbox], [type=radio]");
const inputsOf = (form) => [...form.querySelectorAll("input[name], textarea[name], select[name]")];
const entriesOf = (form) => inputsOf(form).filter((field) => !isFixed(field) && !field.matches(SECRET_OR_UNSETTABLE));
const nameOf = (field) => (isTicked(field) ? `${field.name}=${field.value}` : field.name);
const propertyOf = (field) => (isTicked(field) ? "checked" : "value");

// Its hidden fields say which turn or question a form is for, so a draft never meets another.
function placeOf(form) {
  const fixed = inputsOf(form).filter((field) => isFixed(field) && field.name !== "csrfmiddlewaretoken");
  const address = form.dataset.draft || form.getAttribute("action") || location.pathname + location.search;
  return ["draft", address, ...fixed.map(({ name, value }) => `${name}=${value}`)].join(" ");
}

export function keepDraft(form) {
  const earlier = recall(placeOf(form))?.entries ?? {};
  const entries = entriesOf(form)
    .filter((field) => !isTicked(field) || field.checked !== field.defaultChecked || nameOf(field) in earlier)
    .map((field) => [nameOf(field), field[propertyOf(field)]]);
  remember(placeOf(form), { entries: Object.fromEntries(entries), sendingKey: form.dataset.sendingKey });
}

export function dropDraft(form) {
  remember(placeOf(form), null);
}

function restoreDraft(form) {
  const draft = recall(placeOf(form));
  if (!draft) return;
  if (isNewVisit && form.matches("[data-shows-saved]")) return dropDraft(form);
  // What a new visit sends is no repeat, even with the same entries.
  if (draft.sendingKey && !isNewVisit) form.dataset.sendingKey = draft.sendingKey;
  const changed = entriesOf(form).filter((field) => {
    if (isNewVisit && field.matches("[data-new-id]")) return false;
    const kept = draft.entries[nameOf(field)];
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
