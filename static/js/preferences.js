// Runs before the first paint, so that a chosen theme or deck never flashes on a lesson, whose page
// is the same for everyone. A choice waits in localStorage until the server has put it in a cookie.
"use strict";

(() => {
  const root = document.documentElement;
  const { address } = document.currentScript.dataset;
  const NAMES = ["print", "theme", "colours", "indices", "pace", "confirm", "sound", "remarks"];
  // With storage blocked, a choice waits only as long as this page.
  const storage = (name) => {
    try {
      return window[name] ?? {};
    } catch {
      return {};
    }
  };
  const unsaved = storage("localStorage");
  const visit = storage("sessionStorage");

  const waiting = () => NAMES.filter((name) => unsaved[name]).map((name) => [name, unsaved[name]]);
  const saved = () => /(?:^|;\s)settings=([\w:|]+)/.exec(document.cookie)?.[1].split("|").map((pair) => pair.split(":"));
  const isLarge = () => root.dataset.print === "large";

  function show() {
    const form = document.querySelector("[data-preferences]");
    for (const [name, value] of [...(saved() ?? []), ...waiting()]) {
      if (!NAMES.includes(name)) continue;
      root.dataset[name] = value;
      if (form?.[name]) form[name].value = value;
    }
    document.querySelector("[data-flip-print]")?.setAttribute("aria-pressed", isLarge());
  }

  // Also once a visit, so that the cookie does not expire while the site is in use.
  async function save() {
    const sent = waiting();
    if (!sent.length && (visit.renewed || !saved())) return;
    const body = new URLSearchParams(sent);
    const response = await fetch(address, { method: "POST", body, headers: { Accept: "text/plain" } });
    if (response.status !== 204 || !saved()) return;
    visit.renewed = "yes";
    for (const [name, value] of sent) if (unsaved[name] === value) delete unsaved[name];
  }

  // In turn, so that an earlier reply never overwrites a later one.
  let saving = Promise.resolve();
  const saveInTurn = () => (saving = saving.then(save).catch(() => {}));

  function choose(name, value) {
    unsaved[name] = value;
    show();
    saveInTurn();
  }

  root.dataset.scripted = "";
  show();
  // Another page may have changed them while this one was frozen for Back, or in another tab.
  for (const moment of ["DOMContentLoaded", "pageshow", "visibilitychange"]) addEventListener(moment, show);
  for (const moment of ["load", "online"]) addEventListener(moment, saveInTurn);
  addEventListener("change", ({ target }) => {
    if (target.closest("[data-preferences]")) choose(target.name, target.value);
  });
  addEventListener("click", ({ target }) => {
    if (target.closest("[data-flip-print]")) choose("print", isLarge() ? "normal" : "large");
  });
})();
