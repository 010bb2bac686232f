// Speaking to a screen reader.

export function spoken(element) {
  const copy = element.cloneNode(true);
  for (const card of copy.querySelectorAll("[role=img]")) card.replaceWith(` ${card.getAttribute("aria-label")} `);
  for (const silent of copy.querySelectorAll("a, [aria-hidden]")) silent.remove();
  for (const line of copy.querySelectorAll("p, li")) line.append(" ");
  return copy.textContent.replace(/\s+/g, " ").trim();
}

export function announce(text) {
  const announcer = document.getElementById("announcer");
  // A new node each time, so that the same words twice in a row are still read out.
  announcer.textContent = "";
  announcer.append(Object.assign(document.createElement("p"), { textContent: text }));
}
