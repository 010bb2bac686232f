"""The coach's reasons in words."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game.bots import reasons
from game.bots.analysis import Label
from game.bots.reasons import Reason
from game.language.names import rank_name
from game.language.numbers import points
from game.language.sentences import paragraph, say
from game.rules.cards import Cards
from game.rules.moves import face_value

#: More reasons than this are a lecture.
MOST_REASONS = 2


def label_name(label: Label) -> str:
    return {
        Label.BEST: _("Best move"),
        Label.FINE: _("Good move"),
        Label.INACCURACY: _("Inaccuracy"),
        Label.MISTAKE: _("Mistake"),
    }[label]


def in_words(weightiest_first: list[Reason]) -> SafeString:
    return paragraph(*map(word, weightiest_first[:MOST_REASONS]))


def word(reason: Reason) -> SafeString:
    match reason:
        case reasons.MakesSur(earned):
            return say(_("It makes a sur: {points}."), points=points(earned))
        case reasons.MissesSur(earned):
            return say(_("It passes up a sur worth {points}."), points=points(earned))
        case reasons.TakesPoints(cards, worth):
            return say(_("It banks {cards}: {points}."), cards=cards, points=points(worth))
        case reasons.MissesPoints(cards, worth):
            sentence = _("You could bank {cards} now: {points}.")
            return say(sentence, cards=cards, points=points(worth))
        case reasons.TakesClubs(cards):
            return say(_("The clubs race is open, and it adds {cards} to your clubs."), cards=cards)
        case reasons.MissesClubs(cards):
            return say(_("The clubs race is open, and you could bank {cards} now."), cards=cards)
        case reasons.WinsClubsRace(clubs):
            return say(_("It brings your clubs to {count}, and the bonus is yours."), count=clubs)
        case reasons.MissesClubsRace(clubs):
            sentence = _("You could bring your clubs to {count} now and be sure of the bonus.")
            return say(sentence, count=clubs)
        case reasons.LeavesSur(table, rank, unseen, _):
            return sur_threat(table, rank, unseen)
        case reasons.LeavesLeastSurRisk(_, _, unseen):
            sentence = _("Every move risks a sur, and none less than this one: only by {cards}.")
            return say(sentence, cards=unseen)
        case reasons.LeavesNoSur(_, None):
            return say(_("It leaves a table on which no card can make a sur."))
        case reasons.LeavesNoSur(_, int(rank)):
            sentence = _(
                "Only the {rank}s could make a sur on what it leaves; you have seen all four."
            )
            return say(sentence, rank=rank_name(rank))
        case reasons.ExposesPrize(card, unseen):
            sentence = _("It leaves {card} on the table. Unseen cards that can take it: {count}.")
            return say(sentence, card=card, count=len(unseen))
        case reasons.LaysDownValue(card):
            return say(_("It puts {card}, a card worth having, within their reach."), card=card)
        case reasons.KeepsValue(cards):
            return say(
                _("It lays down a card that scores nothing, and keeps {cards}."), cards=cards
            )
        case reasons.ShieldsValue(0):
            return say(_("It leaves nothing of value that they can take."))
        case reasons.ShieldsValue(takers):
            sentence = _(
                "No move guards the cards of value better: {count} of the unseen cards "
                "can take one."
            )
            return say(sentence, count=takers)
        case reasons.ExposesValue(cards, takers):
            sentence = _(
                "It leaves {cards} within reach: {count} of the unseen cards can win something "
                "of value, more than after the better move."
            )
            return say(sentence, cards=cards, count=takers)
        case reasons.LeavesFewCaptures(0):
            return say(_("No unseen card can take anything from the table that it leaves."))
        case reasons.LeavesFewCaptures(takers):
            sentence = _("No move gives them fewer chances: {count} of the unseen cards can take.")
            return say(sentence, count=takers)
        case reasons.LeavesMoreCaptures(takers, fewer):
            sentence = _(
                "It gives them more chances: {count} of the unseen cards can take, "
                "against {fewer} after the better move."
            )
            return say(sentence, count=takers, fewer=fewer)
        case reasons.SetsUpCapture(card, laid):
            sentence = _("If the table stays as it is, your {card} takes {laid} next turn.")
            return say(sentence, card=card, laid=laid)
        case reasons.MissesSetUp(card, laid):
            sentence = _("You could lay down {laid}, and hope to take it next turn with {card}.")
            return say(sentence, card=card, laid=laid)
        case reasons.SpendsJack(card, taken):
            if taken:
                return say(_("It spends {card} on {taken}; it could wait."), card=card, taken=taken)
            return say(_("It lays down {card} for nothing."), card=card)
        case reasons.KeepsJack(card):
            return say(_("It keeps {card} for later."), card=card)
        case reasons.WinsLastCapture(swept):
            return say(_("With best play you capture last and sweep {cards}."), cards=swept)
        case reasons.LosesLastCapture(swept):
            return say(_("With best play they capture last and sweep {cards}."), cards=swept)
        case reasons.ExactMargin(margin, _):
            return say(_("With best play you finish {lead}."), lead=lead(margin))
        case reasons.WorseMargin(margin, better, _):
            sentence = _("With best play you finish {lead}, when you could finish {better}.")
            return say(sentence, lead=lead(margin), better=lead(better))
        case reasons.OnlyMove():
            return say(_("There is no other move."))
        case reasons.SearchPrefers():
            return say(_("No simple rule explains it; the difference shows in the moves to come."))
    raise AssertionError(reason)


def sur_threat(table: Cards, rank: int, unseen: Cards) -> SafeString:
    if total := face_value(table):
        threat = _("After this move the table adds up to {total}, and any {rank} makes a sur.")
    else:
        threat = _("After this move a lone {rank} lies on the table, and another makes a sur.")
    return paragraph(
        say(threat, total=total, rank=rank_name(rank)),
        say(_("You have not seen {cards} yet."), cards=unseen),
    )


def lead(margin: int) -> SafeString:
    if margin == 0:
        return say(_("on level totals"))
    phrase = _("{points} ahead") if margin > 0 else _("{points} behind")
    return say(phrase, points=points(abs(margin)))


def idea(reason: Reason) -> str:
    """What to think about, without naming the move."""
    match reason:
        case reasons.MakesSur():
            return _("One of your cards can empty the table.")
        case reasons.TakesPoints():
            return _("There are points to bank now. Look for the scoring cards.")
        case reasons.TakesClubs() | reasons.WinsClubsRace():
            return _("Think of the clubs race: you can bank a club.")
        case reasons.LeavesNoSur() | reasons.LeavesLeastSurRisk():
            return _("Think of what you leave on the table: give no chance of a sur.")
        case reasons.SetsUpCapture():
            return _("Think a turn ahead: can one of your cards set up a capture for another?")
        case reasons.KeepsValue():
            return _("Which of your cards can you best spare?")
        case reasons.ShieldsValue() | reasons.LeavesFewCaptures():
            return _("Count the unseen cards that could take from the table after each move.")
        case reasons.KeepsJack():
            return _("Your jack can wait.")
        case reasons.WinsLastCapture() | reasons.ExactMargin():
            return _("The unseen cards are the other hand. Plan to the last capture.")
        case reasons.OnlyMove():
            return _("There is no other move.")
    return _("No move stands out. Think of what each leaves for the next player.")


def lesson_for(fault: Reason) -> str | None:
    """The slug of the lesson that teaches how to avoid a fault."""
    match fault:
        case reasons.LeavesSur():
            return "guarding-the-sur"
        case reasons.MissesSur():
            return "sur"
        case reasons.SpendsJack():
            return "using-jacks"
        case reasons.MissesClubs() | reasons.MissesClubsRace():
            return "the-clubs-race"
        case (
            reasons.ExposesPrize()
            | reasons.ExposesValue()
            | reasons.LaysDownValue()
            | reasons.LeavesMoreCaptures()
        ):
            return "counting-cards"
        case reasons.MissesPoints():
            return "scoring"
        case reasons.LosesLastCapture() | reasons.WorseMargin():
            return "the-last-deal"
    return None


def marked_by(found: list[Reason]) -> Cards:
    """The cards that the reasons given speak of, to be marked where they lie."""
    marked = Cards()
    for reason in found[:MOST_REASONS]:
        for name in ("cards", "table", "taken"):
            marked |= getattr(reason, name, Cards())
        if card := getattr(reason, "card", None):
            marked |= Cards.of([card])
    return marked
