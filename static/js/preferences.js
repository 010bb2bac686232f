// Runs before the first paint, so that a chosen theme or deck never flashes. The choices live on
// the device, because a lesson's page is the same for everyone.
"use strict";

(() => {
  const root = document.documentElement;
  const chosen = {
    theme: "system",
    colours: "two",
    indices: root.lang === "fa" ? "mixed" : "latin",
    pace: "normal",
    sound: "off",
  };

  function choose(name, value) {
    root.dataset[name] = value;
    try {
      localStorage.setItem(name, value);
    } catch {
      // With storage blocked, the choice lasts for this page.
    }
  }

  try {
    for (const name in chosen) chosen[name] = localStorage.getItem(name) ?? chosen[name];
  } catch {
    // With storage blocked, the defaults stand.
  }
  Object.assign(root.dataset, chosen, { scripted: "" });

  addEventListener("DOMContentLoaded", () => {
    const form = document.querySelector("[data-preferences]");
    if (form) for (const name in chosen) form.elements[name].value = chosen[name];
    form?.addEventListener("change", ({ target }) => choose(target.name, target.value));
    document.querySelector("[data-flip-theme]").addEventListener("click", () => {
      choose("theme", getComputedStyle(root).colorScheme === "dark" ? "light" : "dark");
      if (form) form.elements.theme.value = root.dataset.theme;
    });
  });
})();
