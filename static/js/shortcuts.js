// Shortcuts go by the key's place, so they work on a Persian layout too. They act only while the
// focus is in a question or at the table, and never while typing.

document.addEventListener("keydown", (event) => {
  const area = event.target.closest(".at-table") ?? event.target.closest("[hx-target]:not(main)");
  const isTyping = event.target.matches("textarea, input:not([type=radio]):not([type=checkbox])");
  if (!area || isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const place = /^Digit([1-4])$/.exec(event.code)?.[1];
  const control = place
    ? area.querySelector(`.hand .place:nth-child(${place}) input`)
    : area.querySelector(`[data-key="${event.code}"]`);
  if (control && !control.closest(".covered")) {
    event.preventDefault();
    control.focus();
    control.click();
  }
});
