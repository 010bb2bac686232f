// Focus, announcements, retries and shortcuts around htmx. Every page works without this file.
"use strict";

const notice = document.getElementById("notice");
const announcer = document.getElementById("announcer");
const numbers = new Intl.NumberFormat(document.documentElement.lang);

// The running sum: the only arithmetic here, and only for display.

function showSum(picker) {
  const picked = [...picker.querySelectorAll("input:checked")];
  picked.sort((a, b) => (b.type === "radio") - (a.type === "radio") || a.dataset.adds - b.dataset.adds);
  const terms = picked.map((input) => Number(input.dataset.adds));
  const sum = Object.assign(document.createElement("bdi"), { className: "sum", dir: "ltr" });
  if (terms.length && terms.every(Boolean)) {
    sum.textContent = terms.map(numbers.format).join(" + ");
    if (terms.length > 1) sum.textContent += ` = ${numbers.format(terms.reduce((a, b) => a + b))}`;
  }
  picker.querySelector(".running-sum").replaceChildren(sum);
}

function showSums() {
  document.querySelectorAll("[data-picker]").forEach(showSum);
}

document.addEventListener("change", ({ target }) => {
  const picker = target.closest("[data-picker]");
  if (picker) showSum(picker);
});
showSums();

// After a swap: say what happened, and put the focus on the next useful control.

function spoken(element) {
  const copy = element.cloneNode(true);
  copy.querySelectorAll("[role=img]").forEach((card) => card.replaceWith(` ${card.getAttribute("aria-label")} `));
  copy.querySelectorAll("a, [aria-hidden]").forEach((silent) => silent.remove());
  copy.querySelectorAll("p, li").forEach((line) => line.append(" "));
  return copy.textContent.replace(/\s+/g, " ").trim();
}

function announce(text) {
  // A new node each time, so that the same words twice in a row are still read out.
  announcer.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
}

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target === notice || target.matches("[data-quiet], #summary")) return;
  notice.replaceChildren();
  showSums();
  const news = [...target.querySelectorAll("[data-announce]")].map(spoken).join(" ").trim();
  if (news) announce(news);
  if (target.matches("[data-keeps-focus]")) return;
  const choices = ["[data-focus]", ".hand input:checked", ".hand input", "input:not([type=hidden])", "button"];
  choices.map((selector) => target.querySelector(selector)).find(Boolean)?.focus();
});

// Refusals and faults. The page stays as it is, so the selection is kept.

let retry = null;

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  const { elt, requestConfig } = detail;
  if (!elt.matches("[data-background]")) willRetry(requestConfig.triggeringEvent?.submitter ?? elt);
});

function willRetry(pressed) {
  retry = () => (pressed.matches("form") ? pressed.requestSubmit() : pressed.click());
}

// A plain form answers a tap at once too, and ignores a second one for a while.
function showWaiting(event) {
  const { classList } = event.target;
  if (classList.contains("htmx-request")) return event.preventDefault();
  classList.add("htmx-request");
  setTimeout(() => classList.remove("htmx-request"), 4000);
}

// Offline, a plain form would leave the page, and with it what was typed.
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (navigator.onLine) return showWaiting(event);
  event.preventDefault();
  willRetry(event.submitter ?? event.target);
  showNotice("no-connection")(event);
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const isOurs = [409, 422].includes(detail.xhr.status) || detail.xhr.getResponseHeader("HX-Retarget");
  if (isOurs && !detail.requestConfig.elt.matches("[data-background]")) {
    detail.shouldSwap = true;
    detail.isError = false;
  }
});

function showNotice(name) {
  return ({ target }) => {
    if (target.matches("[data-background]")) return;
    notice.replaceChildren(document.getElementById(name).content.cloneNode(true));
  };
}

document.addEventListener("htmx:responseError", showNotice("server-fault"));
document.addEventListener("htmx:sendError", showNotice("no-connection"));
document.addEventListener("htmx:timeout", showNotice("no-connection"));

function tryAgain() {
  const token = notice.querySelector("[data-fresh-token]")?.dataset.freshToken;
  if (token) document.getElementsByName("csrfmiddlewaretoken").forEach((field) => (field.value = token));
  notice.replaceChildren();
  retry?.();
}

notice.addEventListener("click", ({ target }) => {
  if (target.matches("[data-retry]")) tryAgain();
  if (target.matches("[data-dismiss]")) notice.replaceChildren();
});
addEventListener("online", () => {
  if (notice.querySelector("[data-retry]")) tryAgain();
  if (document.querySelector("[data-reload-when-online]")) location.reload();
});

const { worker } = document.currentScript.dataset;
addEventListener("load", () => navigator.serviceWorker?.register(worker).catch(() => {}));

// Back must show a game or a score as it is now, not as the browser froze it.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && !document.querySelector(".lesson")) location.reload();
});

document.addEventListener("click", async (event) => {
  const control = event.target.closest("a, button");
  if (!control) return;
  const { share, copy, copied, print: printing, language } = control.dataset;
  if (share !== undefined && navigator.share) {
    event.preventDefault();
    navigator.share({ url: control.href }).catch(() => {});
  } else if (copy) {
    const field = document.getElementById(copy);
    field.select();
    await navigator.clipboard?.writeText(field.value).then(() => announce((control.textContent = copied)), () => {});
  } else if (printing !== undefined) {
    print();
  } else if (language !== undefined && !document.querySelector("[data-reload-when-online]")) {
    // htmx may have moved on since the page was drawn.
    const here = document.querySelector("[data-here]")?.dataset.here ?? location.pathname + location.search + location.hash;
    control.href = location.origin + (control.lang === "fa" ? "" : `/${control.lang}`) + here.replace(/^\/en\//, "/");
  }
});

// Shortcuts go by the key's place, so they work on a Persian layout too. They act only while
// the focus is in a question or at the table, and never while typing.

document.addEventListener("keydown", (event) => {
  const area = event.target.closest("[hx-target]");
  const isTyping = event.target.matches("textarea, input:not([type=radio], [type=checkbox])");
  if (!area || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const place = /^Digit([1-4])$/.exec(event.code)?.[1];
  const control = place
    ? area.querySelector(`.hand .place:nth-child(${place}) input`)
    : area.querySelector(`[data-key="${event.code}"]`);
  if (control) {
    event.preventDefault();
    control.focus();
    control.click();
  }
});
