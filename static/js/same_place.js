// An update that nobody asked for leaves the reader's entries, open folds and focus as they were.

const CONTROLS = "input:not([type=hidden]), button, a, details, summary, [tabindex]";

const isTicked = (control) => control.matches("[type=checkbox], [type=radio]");
const stateOf = (control) => (isTicked(control) ? "checked" : control.matches("details") ? "open" : "value");
const textOf = (area, selector) => [...area.querySelectorAll(selector)].map((each) => each.textContent).join();

function keyOf(control) {
  if (control.matches("details")) return `fold ${keyOf(control.firstElementChild)}`;
  const isTyped = control.matches("input") && !isTicked(control);
  return [control.tagName, control.name, isTyped || control.value || control.textContent.trim()].join();
}

export function keepPlace(old) {
  const [focused, told, asked] = [document.activeElement, textOf(old, "[data-announce]"), textOf(old, "[data-focus]")];
  // The table may first act out a move, so the swap can come much later.
  document.addEventListener("htmx:afterSwap", function restore({ target }) {
    if (old.isConnected) return;
    document.removeEventListener("htmx:afterSwap", restore, true);
    const twins = new Map([...target.querySelectorAll(CONTROLS)].map((each) => [keyOf(each), each]));
    for (const control of old.querySelectorAll(CONTROLS)) {
      const [twin, state] = [twins.get(keyOf(control)), stateOf(control)];
      const isEntered = control.checked || control.open || control.value !== (control.defaultValue ?? control.value);
      if (twin && isEntered && twin[state] !== control[state]) {
        twin[state] = control[state];
        twin.dispatchEvent(new Event("change", { bubbles: true }));
      }
    }
    if (old.contains(focused) && document.activeElement === document.body) {
      const twin = twins.get(keyOf(focused));
      // What had the focus is gone, so swaps.js chooses.
      if (!twin) return;
      twin.focus({ preventScroll: true });
    }
    target.setAttribute(textOf(target, "[data-announce]") === told ? "data-quiet" : "data-keeps-focus", "");
    if (textOf(target, "[data-focus]") !== asked) target.querySelector("[data-focus]")?.scrollIntoView({ block: "nearest" });
  }, true);
}
