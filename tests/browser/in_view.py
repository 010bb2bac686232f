"""Whether a tap leaves the cards where they were, and on the screen with the words about them."""

from dataclasses import asdict, dataclass

from tests.browser.acts import settle

#: The site leaves some air around what it brings into view, and a line is taller than its letters.
SLACK_PX = 20
#: The share of the screen for which cards may make way, to show the start of new words.
LEAD = 1 / 4

LOOK = """(area, {felt, cards, words, buttons}) => {
    const shown = (within, selector) =>
        [...within?.querySelectorAll(selector) ?? []].filter(each => each.checkVisibility());
    const bars = [...shown(document, ".sections"), ...shown(area, "div, nav, p")]
        .filter(each => ["fixed", "sticky"].includes(getComputedStyle(each).position));
    // Bars lie at the bottom. One that sticks covers only what comes before it.
    const covers = (bar, element) => !bar.contains(element) && (!area.contains(bar)
        || element.compareDocumentPosition(bar) & Node.DOCUMENT_POSITION_FOLLOWING);
    const part = (element, name, {top, bottom, left, right} = element.getBoundingClientRect()) => {
        const over = bars.filter(bar => covers(bar, element))
            .map(bar => bar.getBoundingClientRect())
            .filter(bar => bar.left < right && bar.right > left);
        return {name, top, bottom, floor: Math.min(innerHeight, ...over.map(bar => bar.top))};
    };
    const firstLine = element => {
        const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range();
        while (texts.nextNode()) {
            range.selectNodeContents(texts.currentNode);
            const [line] = range.getClientRects();
            if (line && texts.currentNode.data.trim()) return line;
        }
    };
    const text = element => element.textContent.trim().split(/\\s+/).join(" ").slice(0, 40);
    const seen = window.lookedAt ??= new WeakSet();
    const [cloth] = shown(area, felt);
    const said = words.flatMap(each => shown(area, each))
        .filter(each => !each.matches(".unseen") && firstLine(each));
    const news = said.find(each => !seen.has(each));
    const isRedrawn = Boolean(news || cloth && !seen.has(cloth));
    for (const each of [cloth, ...said]) if (each) seen.add(each);
    const [button] = buttons.flatMap(each => shown(area, each));
    return {
        felt: cloth?.getBoundingClientRect().top ?? null,
        cards: shown(cloth, cards).map(card => part(card, card.getAttribute("aria-label"))),
        start: news ? part(news, text(news), firstLine(news)) : null,
        words: news ? part(news, text(news)) : null,
        button: button ? part(button, text(button)) : null,
        is_redrawn: isRedrawn,
        is_new_question: Boolean(news?.matches(".prompt")),
        height: innerHeight,
        is_table_at_its_end: document.documentElement.matches(".seated")
            && scrollY + innerHeight >= document.documentElement.scrollHeight - 1,
    };
}"""


@dataclass(frozen=True)
class Watched:
    """What to look at within an area. Of `words` and of `buttons`, the first found counts."""

    felt: str = ".felt, .choices"
    cards: str = ".place .card, .as-read .card, .held .chip"
    words: tuple[str, ...] = (
        ".message",
        ".verdict",
        ".hint[data-focus]",
        ".caption",
        "[data-announce]",
        ".prompt[data-focus]",
    )
    buttons: tuple[str, ...] = (
        ".own-seat .button",
        ".at-hand > :is(button, a)",
        ".steps .button:not(:disabled)",
    )


USUAL = Watched()


def look(area, watched=USUAL):
    """Where things are on the screen now. Words are new only to the first look that finds them."""
    return area.evaluate(LOOK, asdict(watched))


def tap_after_looking(control, area, watched=USUAL):
    """Playwright does all its scrolling before the look that is returned, and none after it."""
    control.click(trial=True)
    before, box = look(area, watched), control.bounding_box()
    control.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    settle(control.page)
    return before


def is_hidden(part):
    return part["top"] < -1 or part["bottom"] > part["floor"] + 1


def out_of_view(seen):
    """Of the cards, the new words' first line and the next button, once a tap has drawn them."""
    if not seen["is_redrawn"]:
        return []
    parts = [seen["start"], *seen["cards"], seen["button"]]
    if seen["is_new_question"] and seen["words"]["top"] <= SLACK_PX:
        # A long question is read from its top, and then has the whole screen.
        parts = [seen["start"]]
    return [f"out of view: {part['name']}" for part in parts if part and is_hidden(part)]


def moved(before, after):
    return 0 if None in (before["felt"], after["felt"]) else round(after["felt"] - before["felt"])


def needless_move(before, after):
    """Cards on the screen move only until something that must be seen has come over its edge."""
    shift, words = moved(before, after), after["words"]
    if abs(shift) <= 1 or after["is_new_question"] or all(map(is_hidden, before["cards"])):
        return []
    if shift > 0 and after["is_table_at_its_end"]:
        # Nothing lies under a table, so it comes back down when a long message has gone.
        return []
    parts = [part for part in (*after["cards"], after["button"]) if part]
    if words:
        parts.append(
            words | {"bottom": min(words["bottom"], words["top"] + after["height"] * LEAD)}
        )
    room = min(part["top"] if shift > 0 else part["floor"] - part["bottom"] for part in parts)
    return [] if room <= SLACK_PX else [f"the cards moved by {shift} px, with {room:.0f} to spare"]


def faults_of(before, after):
    return out_of_view(after) + needless_move(before, after)
