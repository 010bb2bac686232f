// Acts out the latest moves on the table as it stood, then shows where they led. The server says
// what happened; nothing here knows a rule.
"use strict";

(() => {
  const BEAT_MS = { slow: 700, normal: 400, fast: 200, instant: 0 };
  const settings = document.documentElement.dataset;
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  let beat = 0;
  let audio = null;

  function chime(...pitches) {
    if (settings.sound !== "on") return;
    audio ??= new AudioContext();
    pitches.forEach((frequency, order) => {
      const start = audio.currentTime + order * 0.09;
      const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
      const volume = new GainNode(audio, { gain: 0 });
      volume.gain.setValueAtTime(0.15, start);
      volume.gain.exponentialRampToValueAtTime(0.001, start + 0.25);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.25);
    });
  }

  function sound(motion) {
    if (motion.querySelector(".cheer")) chime(523, 659, 784, 1047);
    else chime(...(motion.dataset.taken ? [392, 523] : [262]));
  }

  const pause = (beats) => new Promise((resolve) => setTimeout(resolve, beats * beat));

  function offset(element, to) {
    const [a, b] = [element, to].map((each) => each.getBoundingClientRect());
    return `translate(${b.x + b.width / 2 - a.x - a.width / 2}px, ${b.y + b.height / 2 - a.y - a.height / 2}px)`;
  }

  function travel(element, frames) {
    element.animate(frames, { duration: beat, easing: "ease-in-out", fill: "forwards" });
  }

  async function actOut(motion, board) {
    const { seat: steps, card: name, taken, place } = motion.dataset;
    const seat = Number(steps) ? board.querySelectorAll(".seats .seat")[steps - 1] : board.querySelector(".own-seat .seat");
    const placeOf = (card) => board.querySelector(`[value="${card}"], [data-lying="${card}"]`)?.closest(".place");
    const grid = board.querySelector(".lying .cards");
    const card = motion.querySelector(".place");
    const inHand = placeOf(name);

    card.dataset.lying = name;
    board.querySelector(".bare")?.remove();
    board.querySelector(".log").append(motion.querySelector("p"));
    const cell = place && grid.children[place];
    if (cell && !cell.firstChild) {
      cell.replaceWith(card);
    } else {
      card.classList.add("hovering");
      grid.after(card);
    }
    travel(card, [{ transform: offset(card, inHand ?? seat) }, { transform: "none" }]);
    inHand?.classList.add("departed");
    sound(motion);
    await pause(1.3);
    if (!taken) return;

    const won = [...taken.split(" ").map(placeOf).filter(Boolean), card];
    won.forEach((each) => each.classList.add("taken"));
    await pause(1.5);
    for (const each of won) travel(each, { transform: `${offset(each, seat)} scale(.3)`, opacity: 0 });
    await pause(1);
    card.remove();
    for (const each of won) each.replaceWith(Object.assign(document.createElement("span"), { className: "place" }));
    const cheer = motion.querySelector(".cheer");
    if (cheer) {
      grid.after(cheer);
      await pause(2.5);
      cheer.remove();
    }
  }

  async function actOutAll(motions, table, html) {
    const board = table.querySelector(".board");
    table.classList.add("playing");
    board.querySelector(".log").replaceChildren();
    board.querySelectorAll(".noted").forEach((each) => each.classList.remove("noted"));
    // Any tap or key skips to the end.
    const hurry = new AbortController();
    for (const name of ["pointerdown", "keydown"]) addEventListener(name, () => (beat = 0), { signal: hurry.signal });
    try {
      for (const motion of motions) if (beat) await actOut(document.adoptNode(motion), board);
    } finally {
      hurry.abort();
      htmx.swap(table, html, { swapStyle: "outerHTML" });
    }
  }

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.target.id !== "table" || !detail.shouldSwap) return;
    const reply = new DOMParser().parseFromString(detail.serverResponse, "text/html");
    const motions = [...(reply.querySelector(".motions")?.content.children ?? [])];
    if (!motions.length) return;
    beat = reducedMotion.matches ? 0 : BEAT_MS[settings.pace];
    if (!beat) return sound(motions.find((motion) => motion.querySelector(".cheer")) ?? motions[0]);
    detail.shouldSwap = false;
    actOutAll(motions, detail.target, detail.serverResponse);
  });

  document.addEventListener("htmx:beforeRequest", (event) => {
    if (event.target.closest(".playing")) event.preventDefault();
  });

  document.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-read-table]")) return;
    const parts = [...document.querySelectorAll("#table :is(.status, .lying, .hand, .seat)")];
    announce(parts.map((part) => [part.getAttribute("aria-label"), spoken(part)].filter(Boolean).join(": ")).join(". "));
  });
})();
