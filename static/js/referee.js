// The referee's keys, which answer at once however slow the network is.

import { written } from "./running_sum.js";

// The same as game/referee/keypad.py, which answers a page that has no JavaScript.
function afterKey(text, { form, value }) {
  const isSuit = (word) => [...form.querySelectorAll("[data-suit]")].some(({ value }) => value === word);
  const words = text.match(/[\s,،]*[^\s,،]+/g) || [];
  const card = words.join("").split(/[,،]/).pop().trim();
  const halves = card.split(/\s+/);
  if (!value || (isSuit(value) && isSuit(card))) words.pop();
  const gap = (isSuit(value) ? !isSuit(halves[0]) && !isSuit(halves.pop()) : isSuit(card)) ? " " : form.dataset.comma;
  return words.join("") + (value && words[0] ? gap : "") + value;
}

// Until the server has ruled on the cards as they are now, the last ruling is for other cards.
function withdrawRuling() {
  document.getElementById("ruling").classList.add("outdated");
}

document.addEventListener("click", (event) => {
  const key = event.target.closest(".pad button[name]");
  if (!key) return;
  event.preventDefault();
  const field = key.form.elements[key.name.replace("tap-", "")];
  field.value = field.name === "card" ? key.value : afterKey(field.value, key);
  field.scrollTop = field.scrollHeight;
  withdrawRuling();
  key.form.dispatchEvent(new Event("tapped"));
});

// In the analysis board's form, Enter goes from the hand to the table, and then sends it.
document.addEventListener("keydown", (event) => {
  const { form, name } = event.target;
  if (event.key !== "Enter" || !event.target.matches(".setting-up textarea")) return;
  event.preventDefault();
  if (name === "hand") form.elements.table.focus();
  else form.elements.go[0].click();
});

function showRemainders(form) {
  const sides = form.querySelectorAll("[name^=clubs-][value='0']").length;
  for (const share of form.querySelectorAll("[data-remainder]")) {
    const given = [...form.querySelectorAll(`[name^=${share.dataset.remainder}-]:checked`)];
    const left = given.reduce((rest, { value }) => rest - value, share.dataset.of);
    share.textContent = left < 0 ? "!" : given.length < sides ? "–" : written(left);
  }
}

// A question or a result was about the counts as they were.
function withdrawAnswers(form) {
  for (const answer of form.querySelectorAll("#result, .message")) answer.remove();
  form.querySelector("[data-save]")?.removeAttribute("hidden");
}

// A count that is stored nowhere lives in the address, for reload, Back and a change of rules.
function keepInAddress(form) {
  const here = `${location.pathname}?${new URLSearchParams(new FormData(form))}&draft=1`;
  history.replaceState(history.state, "", here);
  form.querySelector(".rules-line a").search = new URLSearchParams({ for: "referee", next: here });
}

function showRulesChanged(form) {
  const link = form.querySelector("[data-reads-the-form]");
  const rules = new URLSearchParams(new FormData(form));
  for (const name of ["csrfmiddlewaretoken", "next"]) rules.delete(name);
  link.href = `${link.dataset.readsTheForm}?${rules}`;
  form.querySelector("nav [aria-current]")?.removeAttribute("aria-current");
}

document.addEventListener("input", ({ target }) => {
  if (target.closest("#asking")) withdrawRuling();
  if (target.closest(".rule-sheet")) showRulesChanged(target.form);
  if (target.closest(".counting")) {
    showRemainders(target.form);
    withdrawAnswers(target.form);
    if (target.form.method === "get") keepInAddress(target.form);
  }
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  target.querySelector("#result")?.scrollIntoView({ block: "nearest" });
});
