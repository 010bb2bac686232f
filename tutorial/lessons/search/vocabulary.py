"""The words that search takes for one another. Both languages share one term for each thing."""

GAME = "چهاربرگ"
#: The term that every kind of negation adds.
NOT = "نفی"

#: What a number card that scores nothing becomes, in a search about points.
PLAIN_CARD = "بیامتیاز"

#: Each verb's stems, to which the prefixes and personal endings are added.
VERBS = {
    "گرفتن": "گیر گرفت",
    "برداشتن": "بردار برداشت برمیدار برنمیدار برندار وردار ورداشت ورمیدار ورنمیدار",
    "بردن": "بر برد",
    "انداختن": "انداز نداز ینداز انداخت",
    "زدن": "زن زد",
    "خوردن": "خور خورد",
    "شمارش": "شمار شمر شمرد",
    "ماندن": "مان مون ماند موند",
    "دادن": "داد",
    "گذاشتن": "گذار ذار گذاشت",
    "رسیدن": "رس رسید",
    "باختن": "باخت میباز",
    "سوختن": "سوز سوزون سوخت",
    "آمدن": "آمد اومد بیاد بیای میاد افتاد یفت",
    "کردن": "کن کرد",
    "شدن": "شد شو میش بش",
    "داشتن": "دار داشت",
    "توانستن": "توان تون",
    "خواستن": "خواه خوا",
    "بودن": "باش بود هست نیست",
    "گفتن": "گوی گفت میگ",
}

#: A term, then what people also type. Longer phrases win over the words in them.
SYNONYMS = {
    GAME: "پاسور یازده، پاسور 11، پاسور، 4 برگ، چهار برگ، چاربرگ، چار برگ، pasur 11، pasur، "
    "pasoor، pasour، pasor، chahar barg، chaharbarg",
    NOT: "هیچ، هیچی، بدون، no، not، nothing، none، cannot، t، never، without",
    "امتیاز خاج": "هفت خاج، هفتخاج، 7 خاج، هفت گشنیز، haft khaj، clubs bonus",
    "خاج": "گشنیز، گیشنیز، ♣، clubs، club، clover، khaj، geshniz",
    "خشت": "♦، diamond، khesht",
    "دل": "قلب، ♥، ❤، heart",
    "پیک": "♠، spade",
    "خال": "همخال، suit",
    "آس": "تک، تکخال، تک خال، ace",
    "سرباز": "جک، jack، knave، j، sarbaz",
    "بیبی": "بی بی، ملکه، queen، q، bibi",
    "شاه": "پادشاه، king، k، shah",
    "عکس": "عکسدار، عکس دار، تصویر، تصویردار، face card، picture، court، royal",
    "10 خشت": "ده لو خوشگله، دهلو خوشگله، 10 لو خوشگله، ده خوشگله، 10 خوشگله، "
    "pretty ten، pretty 10، good ten، big casino، 10 d",
    "2 خاج": "دولو خوشگله، دو لو خوشگله، 2 لو خوشگله، دو خوشگله، 2 خوشگله، "
    "pretty two، pretty 2، good two، little casino، 2 c",
    "1": "یک، one",
    "3": "سه، سهلو، three",
    "4": "چهار، چار، چهارلو، چارلو، four",
    "5": "پنج، پنجلو، five",
    "6": "شش، شیش، ششلو، شیشلو، six",
    "7": "هفت، هفتلو، seven",
    "8": "هشت، هشتلو، eight",
    "9": "nine، نه لو، نهلو",
    "10": "ده، دهلو، ten",
    "11": "یازده، eleven",
    "20": "بیست، twenty",
    "50": "پنجاه، fifty، 51، 53، 54، 55، 56، 57، 58، 59",
    "62": "شصت و دو، sixty two",
    "2": "دو، دولو، دوتا، هردو، جفت، two، deuce، both",
    "2 نفر": "دونفر",
    "4 نفر": "چهارنفر، چارنفر",
    "نفر": "بازیکن، آدم، player، people، person",
    "زمین": "وسط، table، floor، board، middle، zamin",
    "کارت": "برگ، ورق، card",
    "دسته": "deck، pack، stock",
    "دست": "دس، hand",
    "دست آخر": "دس آخر، دسته آخر، پخش آخر، دور آخر، "
    "last deal، last hand، final deal، final hand، last round",
    "آخر": "آخرین، ته، انتها، last، final",
    "پایان": "تمام، تموم، اتمام، end، over، finish",
    "اول": "شروع، ابتدا، آغاز، اولین، first، start، begin، beginning، opening، lead",
    "گرفتن": "برداشتن، بردن، جمع کردن، capture، capturing، take، taking، took، pick up، "
    "collect، beat، eat، grab",
    "انداختن": "lay down، discard، trail، drop، throw",
    "ماندن": "باقی، باقیمانده، باقیمونده، still، left، leftover، left over، remain، remaining",
    "پخش": "دادن، میده، میدن، بده، بدم، بدیم، تقسیم، توزیع، deal، dealt، dealing",
    "سور": "sur، soor، sour",
    "امتیاز": "پوئن، نمره، ارزش، امتیازدهی، امتیازبندی، امتیازشماری، امتیاز بندی، "
    "امتیاز دهی، point، score، scoring، scored، worth، value",
    "شمارش": "محاسبه، count، counting، counted، calculate، tally",
    "قانون": "قوانین، قاعده، قواعد، مقررات، اصول، rule، instruction",
    "تساوی": "مساوی، برابر، یکسان، یکی شدن، یک اندازه، یه اندازه، "
    "tie، tied، draw، equal، tiebreak، tiebreaker، tie break",
    "برنده": "پیروز، پیروزی، بردن و باختن، "
    "بازی بردن، بازی را بردن، بازی رو بردن، win، winner، winning، won",
    "کی برنده": "کی بردن، چه کسی بردن",
    "چطور برنده": "چطور بردن، چجور بردن، چطوری بردن، چگونه بردن",
    "یار": "یارکشی، یار کشی، تیم، شریک، همتیمی، گروهی، partner، partnership، team، "
    "teammate، in pairs",
    "معلوم": "مشخص، تعیین، decide، decided، determine، determined",
    "جهت": "طرف، سمت، direction، which way",
    "کل": "کلا، مجموع، مجموعا، total، altogether",
    "منبع": "منابع، مرجع، source",
    "آداب": "رسم، رسوم، manners، etiquette",
    "بهتر": "خوب، قوی، good، better، improve، strong",
    "شافل": "بر زدن، بردن زدن، shuffle، shuffling",
    "حریف": "رقیب، طرف مقابل، opponent",
    "ترفند": "استراتژی، تاکتیک، تکنیک، نکته، نکات، فن، فنون، راز، رمز و راز، قلق، کلک، شگرد، حقه، "
    "راهکار، tip، strategy، strategies، tactic، trick، advice",
    "پاک": "سوختن، باطل، خنثی، حذف، کنسل، میپره، پرید، cancel، cancelled، erase",
    "اجباری": "مجبور، اجبار، الزامی، حتما، must، have to، forced، optional، mandatory، compulsory",
    "جلوگیری": "دفاع، avoid، prevent، stop، defend، guard",
    "حفظ": "حافظه، خاطر، یادم، کارت خوانی، ورق خوانی، "
    "remember، remembering، memorise، memorize، memory",
    "نگه": "ذخیره، keep، save، saving، hold back",
    "ترکیب": "حالت، set، combination، combo",
    "خانگی": "خانه، خونه، خونگی، خانوادگی، home، house، family",
    "فرق": "تفاوت، differ، difference، vs",
    "اشتباه": "خطا، اغلاط، mistake، error",
    "پرسش": "سوال، سؤال، question، faq",
    "رایج": "متداول، common",
    "واژه": "اصطلاح، لغت، کلمه، کلمات، واژگان، glossary، term، vocabulary",
    "آموزش": "یادگیری، یاد گرفتن، learn، tutorial",
    "بیشتر": "بیشترین، most، more، majority",
    "ربات": "روبات، کامپیوتر، هوش مصنوعی، bot، robot، computer، ai، cpu",
    "دوست": "دوستان، رفیق، رفقا، فامیل، friend، buddy، multiplayer",
    "خواستن": "دوست داشتن، want، would like",
    "دعوت": "invite، invitation",
    "لینک": "پیوند، link",
    "گوشی": "موبایل، تلفن، تبلت، دستگاه، phone، mobile، tablet، device",
    "داور": "داوری، referee، umpire، judge",
    "دعوا": "اختلاف، بحث، argument، argue، dispute، disagree",
    "معما": "پازل، چیستان، puzzle، riddle",
    "تمرین": "exercise، practise، practice، drill، training",
    "آزمون": "امتحان، تست، کوییز، test، exam، quiz",
    "تنظیمات": "تنظیم، settings، preferences، options",
    "اکانت": "حساب کاربری، پروفایل، account، profile",
    "ثبتنام": "ثبت نام، عضویت، عضو، sign up، signup، register، registration",
    "لاگین": "sign in، signin، log in، login، log on",
    "رمز": "پسورد، گذرواژه، رمز عبور، کلمه عبور، password",
    "فراموش": "یادم رفته، یادم رفت، یادم نیست، forgot، forget، forgotten",
    "آفلاین": "بدون اینترنت، بی اینترنت، بدون نت، offline، "
    "without internet، no internet، without wifi، no wifi",
    "اینترنت": "نت، internet، wifi",
    "نصب": "اپ، اپلیکیشن، اندروید، آیفون، install، app، android، iphone",
    "نوشته": "فونت، خط، قلم، font، text، letters",
    "درشت": "بزرگ، بزرگتر، گنده، زوم، large، larger، big، bigger، enlarge، zoom",
    "ریز": "کوچک، کوچیک، small، tiny",
    "تیره": "تاریک، دارک، dark",
    "صدا": "آهنگ، موزیک، بیصدا، sound، audio، mute، music، volume",
    "تغییر": "عوض، change، switch",
    "مرور": "بازبینی، review، replay",
    "واگذار": "انصراف، تسلیم، resign، surrender، give up، quit",
    "واگرد": "پس گرفتن، برگرداندن، برگردونم، برگردوندن، undo، take back، takeback",
    "تحلیل": "آنالیز، analysis، analyse، analyze",
    "پیشرفت": "آمار، کارنامه، progress، stats، statistics",
    "ریم": "رامی، rummy",
    "چطور": "چجور، چجوری، چطوری، چگونه، چه جور، چه طور، نحوه، طریقه، طرز",
    "چند": "چقدر، چندتا، چنتا، how many، how much",
    "کی": "چه کسی، کیست، کیه، who",
    "کدام": "کدوم، which",
}

#: The words that a search most often turns on. A slip in one is mended however short it is, and the
#: earlier of two that are as likely wins. `everyday.py` lists the real words that look like them.
MAIN = """
    سور خاج آس دست شاه سرباز بی‌بی خشت پیک دل خال گشنیز زمین کارت آخر یار بازی قانون امتیاز برنده
    حریف مساوی پخش دولو خوشگله پاسور ربات داور معما تمرین
    sur jack ace king queen club spade heart diamond suit card table deal hand rule point score
    game play last take deck winner pasur khaj bonus
"""

#: What a question is about. An answer about another of these is seldom the one wanted.
SUBJECTS = "سور سرباز شاه بیبی آس خاج تساوی یار ترفند آخر پاک ریم 50 62 گوشی دوست ربات"

#: They say nothing of what is sought, unless they are all that there is.
COMMON = f"""{GAME}
    از با به در را رو روی که و یا چه چی چیو چیا چیست چیه است یعنی اگر اگه آیا هم یه این آن اون تو
    او منم اونم اونا توی من ما برای واسه ها های تا لو ای ام ی وقتی پس سلام لطفا
    چیکار کار چیزی یکی کسی اصلا دقیقا الان بعدش دیگه ولی اما توضیح درباره مورد منظور معنی
    کردن شدن داشتن توانستن خواستن بودن گفتن
    a an the is are was of to what does do i you we my it its in on at for with if and or can be
    s that there happen happens mean means please about get explain tell me us our your this by
    basic simple give gives
    from when then just really exactly system work works so as have has did will would should
"""
