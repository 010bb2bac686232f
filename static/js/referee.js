// The referee's keypad and steppers, which answer at once however slow the network is.
"use strict";

document.addEventListener("click", (event) => {
  const key = event.target.closest(".pad button");
  if (key) {
    event.preventDefault();
    const field = key.form.elements[key.name.replace("tap-", "")];
    const words = field.name === "table" ? field.value.split(/\s+/).filter(Boolean) : [];
    field.value = (key.value ? [...words, key.value] : words.slice(0, -1)).join(" ");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  if (event.target.matches("[data-step]")) {
    const field = event.target.parentElement.querySelector("input");
    const stepped = (countIn(field) || 0) + Number(event.target.dataset.step);
    field.value = numbers.format(Math.min(Math.max(stepped, 0), field.dataset.most));
    field.dispatchEvent(new Event("input", { bubbles: true }));
    announce(field.value);
  }
  if (event.target.matches("[data-shows]")) {
    const show = () => document.getElementById(event.target.dataset.shows).scrollIntoView();
    document.addEventListener("htmx:afterSettle", show, { once: true });
  }
});

function countIn(field) {
  return Number(field.value.replace(/[۰-۹٠-٩]/g, (digit) => digit.charCodeAt(0) % 16));
}

document.addEventListener("input", ({ target }) => {
  const { count } = target.dataset;
  if (!count) return;
  target.form.querySelector("#result")?.remove();
  const share = target.form.querySelector(`[data-remainder="${count}"]`);
  if (!share) return;
  const fields = [...target.form.querySelectorAll(`[data-count="${count}"]`)];
  const left = fields.reduce((rest, field) => rest - countIn(field), Number(share.dataset.of));
  share.textContent = left >= 0 ? numbers.format(left) : "!";
});
