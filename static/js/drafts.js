// A form loses nothing: its entries are kept until the server has them, through reload, Back and a
// change of language.

import { isAfterSwitchingLanguage, recall, remember, withoutLanguage } from "./tab_memory.js";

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

export function keepDraft(form) {
  const earlier = recall(placeOf(form))?.entries ?? {};
  const entries = entriesOf(form)
    .filter((field) => isEntered(field) || nameOf(field) in earlier)
    .map((field) => [nameOf(field), field[propertyOf(field)]]);
  remember(placeOf(form), { entries: Object.fromEntries(entries), sendingKey: form.dataset.sendingKey });
}

export function dropDraft(form) {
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
