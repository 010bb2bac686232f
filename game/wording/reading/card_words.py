"""The words that people name cards with, in Persian, English and Persian in Latin letters."""

from game.rules.cards import Suit

_NUMBERS = [
    "یک one yek",
    "دو two do",
    "سه three se seh",
    "چهار چار four chahar char",
    "پنج five panj",
    "شش شیش six shesh shish",
    "هفت هف seven haft haf",
    "هشت هش eight hasht hash",
    "نه nine noh",
    "ده ten dah",
]
_NAMES = {
    1: "a ace آس اس آص تک تکخال aas tak takkhal",
    2: "deuce",
    10: "t 🔟",
    11: "j jack knave سرباز جک sarbaz",
    12: "q queen بیبی ملکه bibi malake malakeh",
    13: "k king شاه پادشاه shah",
}
_SUITS = {
    Suit.CLUBS: "c ♣ ♧ club clubs خاج گشنیز گیشنیز khaj geshniz gishniz",
    Suit.DIAMONDS: "d ♦ ♢ diamond diamonds خشت khesht",
    Suit.HEARTS: "h ♥ ♡ ❤ heart hearts دل قلب del",
    Suit.SPADES: "s ♠ ♤ spade spades پیک pik peek",
}

SPELT_NUMBERS = {word: number for number, each in enumerate(_NUMBERS, 1) for word in each.split()}
#: Each is a rank, and may also be a count.
NUMBERS = SPELT_NUMBERS | {str(number): number for number in range(1, 11)}
RANKS = NUMBERS | {word: rank for rank, each in _NAMES.items() for word in each.split()}
SUITS = {word: suit for suit, each in _SUITS.items() for word in each.split()}
#: ده‌لو خوشگله and دولو خوشگله.
PRETTY = "خوشگله خوشگل خشگله خوشکله khoshgele khoshgeleh khoshgel khoshkele".split()
PRETTY_SUITS = {10: Suit.DIAMONDS, 2: Suit.CLUBS}
#: They add nothing after a rank or a suit: ده‌لو، دوی خاج، خشتی، ace of spades.
ENDINGS = "لو لوی لوئه ی ه یه ای خال of lo lu loo loye e eh ye i".split()
#: دو تا شاه is two kings.
TIMES = "تا دونه دانه عدد ta doone dune done dooneh duneh".split()
#: Never an ace, though یک can be.
ARTICLES = "یه یکی یدونه یدانه an another ye yeh yeki".split()
JOINERS = "و با and with plus va o ba".split()
NOUNS = """
    کارت کارته کارتا کارتها کارتای کارتهای برگ برگه ورق ورقه card cards kart karte barg varagh
""".split()
EMPTY = """
    خالی خالیه خالیست هیچ هیچی empty nothing none clear bare khali khalie khaliye khalieh hich hichi
""".split()
#: Nine, and also "no".
NINE_OR_NO = "نه"
#: An ace, and also an article.
ACE_OR_ARTICLE = ("a", "one", "یک", "yek")
#: How the words begin that name an ace and are no number.
ACE_NAMES = tuple(word for word in _NAMES[1].split() if word != "a")
#: An ace, and also "lone".
ACE_OR_LONE = ("تک", "tak")
#: They spell a card with an ending, and mean something else.
LOOKALIKES = "تکی تکه یکه یکم دوم take taki doe seam".split()

#: No ruling depends on them, and they do not part a count from its card.
SKIPPED = """
    قرمز سیاه مشکی تنها دیگه دیگر آخرین the red black single lone last
""".split()
_FILLERS = """
    رو را هم فقط الان حالا خب خوب است هست هستش لطفا سلام مرسی ممنون که اینا اینها ایناست
    این اون آن اینجا اونجا فعلا هنوز همین دقیقا ببین آقا داور باشه میباشد شده
    is it its just only now also too please hi ok okay thanks so well right still currently here
    this that these ro ra ham faghat alan hala hast hastesh lotfan oon un inja felan khob
    یعنی کلا خودش اینه بفرما ببخشید راستی آره بله کاملا ست هستا داریما
    hello hey yes at moment simply exactly dige hamin kolan salam merci
"""
#: Each field has its own, so that "and I have a 7" never puts a 7 on the table.
TABLE_FILLERS = f"""{_FILLERS}
    روی زمین زمینه زمینن میز میزه وسط وسطه تو توی در هستن هستند داریم داره دارد مونده مانده
    موندن افتاده بود وجود بعد بعدش بعلاوه علاوه به اضافه همراه همچنین ریخته قرار دارند
    دارن باقی باقیمونده باقیمانده موجود چیده اومده آمده کف کنار کنارش میبینم زمینمون ما
    there theres are on in table floor board middle left lying showing we have has got then
    remaining remain remains centre center face up see shows sitting
    roo ru rooye ruye roye zamin zamine zamineh miz vasat vasate hastan darim dare moonde munde
    ماندن نشسته بازه روشه روش زمینم وسطم زمینو اینان عبارتند شامل
    contains holds lies lie lays
    oftade rikhte tu roozamin
""".split()
#: I play, I lay, I take: the present and the past, plain and with a prefix.
_I_PLAY = " ".join(
    f"{prefix}{stem}م"
    for stem in "زن زد نداز انداز ینداز انداخت ذار زار گذار گذاشت کن کرد گیر بر یا خوا".split()
    for prefix in ("", "می", "ب")
)
PLAYED_FILLERS = f"""{_FILLERS} {_I_PLAY}
    من منم منه مال خودم دارم دستم دستمه تو توی در کارتم کارتمه برگم ورقم اینو اونو
    نوبت میخواهم میخام اگه اگر بازی
    بازیش اومدم بردارم برمیدارم جمع میتونم چی چیو چیا میگیره میبره برمیداره
    i ive im ill my mine me have got hold holding play playing played want to am in hand put down
    will lay throw drop use using what can does he she they you his her their plays lays has
    زد زده میزنه انداخت انداخته میندازه کرد کرده داره zad zade andakht
    حریف حریفم یارم طرف دوستم رفیقم بابا بابام مامان مامانم داداشم برادرم خواهرم پدرم مادرم
    عموم داییم خالم عمم بابابزرگ مامانبزرگ harif babam mamanam
    opponent partner friend dad mum mom brother sister grandpa grandma
    man daram dastam dastame mikham bezanam mizanam zadam bendazam mindazam andakhtam bazi konam
    mikonam kardam kartam
""".split()
#: سربازم, "my jack".
PLAYED_ENDINGS = "م ام مو مه رو am m amo ro".split()

_RANK = "ace|two|deuce|three|four|five|six|seven|eight|nine|ten|jack|knave|queen|king"
_A_CARD = rf"\d|(of|cards?|red|black|[atjqk]|{_RANK})\b"
_SUIT = "خاج|گشنیز|خشت|دل|پیک|خوشگل"
_TWO_OF_WHICH_ONE = rf"\b(?:دو|2) ?تا (\S+) (?:که )?یکی(?:ش|شون)? (?={_SUIT})"
_IS_NOT = "(نیست|نیس|نمونده|نمانده|نداریم|نداره|ندارد|nist|nadare|nadarim)"
#: Phrases, each with a plainer way to say the same, in the order that they are replaced.
PARAPHRASES = {
    r"\bبی بی": "بیبی",
    r"\bbi bi": "bibi",
    r"\bسر باز": "سرباز",
    r"\bمی (?=\w)": "می",
    r"(?<=[b-z])aa": "a",
    r"(تا|دونه|ta|doone) ?(هم|م|ham|m)\b(?= \w)": r"\1",
    r"\b(\w{2,}|\d)م (?=هست|داریم)": r"\1 ",
    rf"\b(هیچی?|چیزی|کارتی|hichi|chizi)( \w+){{0,3}}? {_IS_NOT}\b": "خالی",
    r"\b(no cards?|هیچ کارتی?|بدون کارت)\b": "خالی",
    r"\b((یه|یک|ye|yek) )?(جفت|جف|joft|jof)\b": "دو تا",
    r"(?<=تا) (دونه|عدد)\b": "",
    r"\b(i|we) (can )?see\b|\b(are|is) showing\b": "there",
    # «دو تا پنج یکی دل یکی پیک» names both suits, and «دو تا ده که یکیش خشته» one.
    rf"{_TWO_OF_WHICH_ONE}(\S+) (?:و )?یکی(?:ش|شم|م)? (?={_SUIT})": r"\1 \2 و \1 ",
    _TWO_OF_WHICH_ONE: r"\1 و \1 ",
    r"\b(تو|توی|در) دست( من)?\b|\bدست من\b": "دستم",
    rf"\b(an? |one )?(pair|couple) of\b|\bboth\b(?=( red| black)? ({_RANK})e?s\b)": "two",
    # "Two or three kings" is no count. Written as one, it is a word that is not known.
    r"\b(یکی?) (دو) ?تا\b|\b(دو) (سه) ?تا\b|\b(سه) (چهار|چار) ?تا\b": r"\1\3\5-\2\4\6",
    # Nor do "3 of 5" and «دو تا دیگه» say which cards are meant.
    r"\b(of) (\d)|\b(تا|کارت\w*|برگ\w*|ورق\w*) (دیگه|دیگر)\b": r"\1\3-\2\4",
    rf"\b(two|three|four|[234]) (?:red |black |more )?({_RANK})e?s\b": r"\1 تا \2",
    r"\b(two|three|four) (10|[2-9atjqk])s\b": r"\1 تا \2",
    r"\ba (?=(ace|red|black|single|lone)\b)": "an ",
    r"\ba (?=(table|floor|board|hand)\b)": "the ",
    rf"\b(face up|remaining) (?=\d|({_RANK})\b)": "",
    r"\ba?as well( a?as)?\b": "and",
    r"\b(یک|yek) (?=(تک|tak)\b)": "یه ",
    # In "another one" and "one is a 5" it stands for a card, and is no ace.
    rf"\b(the|this|that|another|last|red|black|only|just) one\b(?! ({_A_CARD}))": r"\1-one",
    r"\bone (is|left)\b": r"one-\1",
    # Dictation writes "too" for two.
    rf"\b(a|and) too\b|\btoo (?={_A_CARD})": "too? ",
    r"\b([234])x (?=\w)": r"\1 تا ",
    r"\base\b": "aas",
    r"\b(as|ass)(?= (e )?[a-z]{3}| [♣♦♥♠])": "aas",
}
