"""Real words that look like the game's. Only these can be mistaken, so no dictionary is needed."""

#: Each would be read as a listed word and an ending: «اسم» is not "my ace", nor «خاله» "the suit".
FALSE_ENDINGS = tuple(
    """
    اسم استون آسمون آسم دستکم آسیه صورت سوریه سوری سوزن
    خاله خالی یارو تکه تکیه پاکت فنا فنی راضی غلبه
    """.split()
)

#: Each is one slip from a word of the vocabulary, and is mended only if a word beside it fits.
EVERYDAY = frozenset(FALSE_ENDINGS).union(
    """
    سر سو ور شور دور سود سپر سوپر سیر سوت سوگ سوار سرور
    حاج خاک خار خان خام حال هال خلال خالق دال چال خل
    آش آه آخ آر آی اه ال
    دشت ست دوست دستک پست دف دا تل پل ول دب دول
    شاخ شاخه شاد شال شام شات شه سیاه
    خشن خشم خشک خش مشت نشت کشت خوشه توشه پوشه چشه خوشگل
    پی پک نیک تیک پیج پیچ پیت پیکر پلک
    زین مین کات کارن کارتن کارد کاراته آجر خر اخم
    بار تار زار نار یاد یاس بیار سیار
    نازی فازی باری بابی بازو لیبی بیلی بیتی بینی
    بخش پرنده بنده برده رنده حیف ظریف حرف رباط معنا دلاور پاور دار ولو دلو
    پاسپورت ننوشته اختلال اهتمام اخباری دلاوری پروفیل
    کشه پولو یاب حریق ربا مزین ماما بیک دیک کورس کاتر کرات خلا تازی دوار پتک رباب قار سمر شله پار

    sir sure surf sue sum sub sun spur slur sore soar fur our
    back hack sack jock jerk jake lack
    ice axe age acre ache act ave ape are ate
    kind kong kin ring sing wing kink queer cub clue
    space spare spate shade spaced heat hear hart hearth heard
    shit sit suet suite slit quit car care cart cord cars carp curd
    tale able tablet fable dial dual seal dean dear deaf dell teal real
    had band hang hind hans hank land sand role rude rue ruler
    paint pint joint pointy core scare scorn snore
    fame tame gamer gate pay ploy okay plat lost list lust past east
    fake rake taken tyke dick dock duck desk inner sinner wiener winder bones bogus khan
    piece swear swore sewer ease doll dale dole peek pike quad karate rebate carrot cad lest hearty
    year james he states talking county forces scared severe decade memories cared pic eighty
    butter bitter batter string strung clever advise worthy counter finnish discord compute
    scorer changer computed holmes kart ox
    """.split()
)
