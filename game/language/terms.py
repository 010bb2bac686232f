"""Text as search terms: one spelling for each word, and one word for each thing."""

import re

from game.language.reading import HALF_SPACE, normalise

#: Our word, then what people also type. Longer phrases win over the words in them.
_SYNONYMS = {
    "چهاربرگ": (
        "پاسور یازده، پاسور 11، پاسور، 4 برگ، 4برگ، چهار برگ، چاربرگ، "
        "pasur 11، pasur، pasoor، chahar barg"
    ),
    "امتیاز خاج": "هفت خاج، هفتخاج، haft khaj",
    "خاج": "گشنیز، گیشنیز، ♣، club، clubs، khaj، geshniz",
    "خشت": "♦، diamond، diamonds، khesht",
    "دل": "♥، ❤، heart، hearts",
    "پیک": "♠، spade، spades",
    "اس": "تک، ace، aces",
    "سرباز": "jack، jacks، knave، sarbaz",
    "بیبی": "بی بی، ملکه، queen، queens، bibi",
    "شاه": "king، kings، shah",
    "10 خشت": "ده لو خوشگله، دهلو خوشگله، 10 لو خوشگله، ده خشت",
    "2 خاج": "دولو خوشگله، دو لو خوشگله، دو خاج",
    "10": "ده لو، دهلو، 10 لو",
    "2": "دولو",
    "11": "یازده، eleven",
    "شش": "شیش",
    "زمین": "وسط",
    "کارت": "برگ، ورق، card، cards",
    "گرفتن": "برداشتن، جمع کردن، capture، captures",
    "سور": "sur، surs، soor",
    "تساوی": "مساوی، برابر شد، tie، ties، tied",
    "نفر": "نفره",
    "یار": "partner، partners",
    "ریم": "رامی، rummy",
}
_OURS = {other: ours for ours, others in _SYNONYMS.items() for other in others.split("، ")}
_PHRASE = re.compile(rf"(?<!\S)({'|'.join(sorted(_OURS, key=len, reverse=True))})(?!\S)")
_VERB_PREFIX = re.compile(r"(?<!\S)(ن?می) ")
_PLURAL = re.compile(r"(?:(?<=\w\w) ?|(?<=\d) ?)ها(?:ی|یی|یت|یش)?(?!\S)")
_COMMON = set(
    "از با به در را که و یا چه چی چیست چیه است یعنی چند a an the is of to what how".split()
)


def terms(text: str) -> list[str]:
    spaced = re.sub("([♣♦♥♠❤])", r" \1 ", normalise(text).replace("آ", "ا"))
    plain = " ".join(re.sub(r"[^\w♣♦♥♠❤]", " ", spaced.replace(HALF_SPACE, " ")).split())
    plain = _PLURAL.sub("", _VERB_PREFIX.sub(r"\1", plain))
    words = _PHRASE.sub(lambda found: _OURS[found[0]], plain).split()
    return [word for word in words if word not in _COMMON] or words
