"""What follows from a move, as a clause that completes "If you lay down the 4, …"."""

from collections.abc import Iterable

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game.bots.parts import Part
from game.coach import Reason, reasons
from game.coach.aftermath import counted, worth
from game.rules.cards import JACK, JACKS, NUMBERS, ROYALS, Cards
from game.rules.moves import ELEVEN, Move, face_value
from game.rules.scoring import card_points
from game.rules.surs import JACK_SUR
from game.wording.names import rank_name
from game.wording.numbers import about, percent, points
from game.wording.sentences import any_of, say

MOST_RANKS_NAMED = MOST_CARDS_NAMED = 3


def outcome(reason: Reason) -> SafeString:
    return _of_surs(reason) or _of_cards(reason) or _of_the_hand(reason) or _in_the_end(reason)


def _of_surs(reason: Reason) -> SafeString | None:
    match reason:
        case reasons.MakesSur(earned, cancelled):
            return _sur_made(earned, cancelled)
        case reasons.SetsUpSur(ranks, cards):
            clause = _("any {ranks} from them gives you a sur with {cards}")
            return say(clause, ranks=_any_rank(ranks), cards=any_of(cards))
        case reasons.LeavesSur():
            return _sur_left(reason)
        case reasons.LeavesLessSurRisk(unseen):
            return say(_("only {cards} can make a sur on that table"), cards=any_of(unseen))
        case reasons.LeavesNoSur(table, rank):
            return _no_sur(table, rank)
        case reasons.LeavesNoSafeCard(ranks, cards):
            clause = _("any {ranks} from them forces you to risk a sur with {cards}")
            return say(clause, ranks=_any_rank(ranks), cards=any_of(cards))
        case reasons.BlocksSurs(cards, part=Part.OWN_SURS):
            return say(_("the table keeps {cards}, in the way of your own surs"), cards=cards)
        case reasons.BlocksSurs(cards):
            return say(_("the table keeps {cards}, in the way of their surs"), cards=cards)
        case reasons.ThinsTable(table, part=Part.OWN_SURS) if not table:
            return say(_("the table is empty, which brings a sur of yours nearer"))
        case reasons.ThinsTable(table) if not table:
            return say(_("the table is empty, which brings a sur of theirs nearer"))
        case reasons.ThinsTable(table, part=Part.OWN_SURS):
            return say(_("the table is down to {cards}, nearer to a sur of yours"), cards=table)
        case reasons.ThinsTable(table):
            return say(_("the table is down to {cards}, nearer to a sur of theirs"), cards=table)
    return None


def _sur_made(earned: int, cancelled: int) -> SafeString:
    if not cancelled:
        clause = _("you make a sur, worth {kept}")
    elif cancelled == earned:
        clause = _("you make a sur that cancels {cancelled} of theirs")
    else:
        clause = _("you make a sur that cancels {cancelled} of theirs and scores {kept}")
    return say(clause, cancelled=points(cancelled), kept=points(earned - cancelled))


def _sur_left(threat: reasons.LeavesSur) -> SafeString:
    sur = _("a jack sur") if threat.points == JACK_SUR else _("a sur")
    if len(threat.unseen) == 1:
        clause = _("they can make {sur} with {card}, which you have not seen")
        return say(clause, sur=sur, card=threat.unseen)
    count = {2: _("two"), 3: _("three"), 4: _("four")}[len(threat.unseen)]
    clause = _("any {rank} gives them {sur}, and {count} are still unseen")
    return say(clause, sur=sur, rank=rank_name(threat.rank), count=count)


def _no_sur(table: Cards, rank: int | None) -> SafeString:
    if rank:
        clause = _("only {rank}s could make a sur on that table, and you have seen all four")
        return say(clause, rank=rank_name(rank))
    if not table:
        return say(_("the table is empty, so the next card cannot make a sur"))
    if len(table) > 1 and table & ROYALS:
        return say(
            _("the next card cannot make a sur, with {cards} in the way"), cards=table & ROYALS
        )
    if table <= NUMBERS and (total := face_value(table)) >= ELEVEN:
        return say(_("the table adds up to {total}, too much for a sur"), total=total)
    return say(_("the next card cannot make a sur"))


def _of_cards(reason: Reason) -> SafeString | None:
    is_clubs = reason.part is Part.CLUBS
    match reason:
        case reasons.TakesPoints(cards, amount):
            return say(_("you win {cards} ({points})"), cards=cards, points=points(amount))
        case reasons.TakesClubs(cards, total):
            clause = (
                _("you win {clubs}, a start in the race for the bonus")
                if total == len(cards)
                else _("you win {clubs}, which brings yours to {total}")
            )
            return say(clause, clubs=_clubs(len(cards)), total=total)
        case reasons.WinsClubsRace(total):
            return say(_("you bring your clubs to {total}, and the bonus is yours"), total=total)
        case reasons.TakesLess(0):
            return say(_("you win no club") if is_clubs else _("you win no scoring card"))
        case reasons.TakesLess(amount):
            return say(_("you win only {amount}"), amount=_amount(amount, reason.part))
        case reasons.Exposes():
            return _exposure(reason)
        case reasons.Shields(takers):
            return _shield(takers, _("a club") if is_clubs else _("a scoring card"))
        case reasons.LetsThemBank(cards, capture, is_sur):
            clause = (
                _("they can take {taken} with {cards}, which wins them {amount} and a sur")
                if is_sur
                else _("they can take {taken} with {cards}, which wins them {amount}")
            )
            return say(
                clause,
                taken=capture.taken,
                cards=any_of(cards),
                amount=_amount(worth(capture.cards, reason.part), reason.part),
            )
        case reasons.PassedOver(rank, prey, missed):
            threat = _("any {rank} takes {prey}") if prey else _("any {rank} makes a sur")
            return say(
                _("{threat}, but they seem to have none, or they would have used it on {missed}"),
                threat=say(threat, rank=rank_name(rank), prey=prey),
                missed=missed,
            )
    return None


def _exposure(threat: reasons.Exposes) -> SafeString:
    # A price can follow a sentence about another card, so it names its own.
    is_just_named = threat.cards == threat.move.cards and not threat.is_price
    pronoun = _("that club") if threat.part is Part.CLUBS else _("that card")
    prey, takers = _prey(threat.cards, pronoun if is_just_named else None), threat.takers
    ranks = sorted({card.rank for card in takers})
    if len(takers) <= MOST_CARDS_NAMED:
        return say(_("they can take {prey} with {card}"), prey=prey, card=any_of(takers))
    if len(ranks) > MOST_RANKS_NAMED:
        clause = _("{count} of the {total} unseen cards can take {prey}")
        return say(clause, prey=prey, count=len(takers), total=threat.out_of)
    if threat.is_price:
        return say(_("they can take {prey} with any {ranks}"), prey=prey, ranks=_any_rank(ranks))
    clause = _("they can take {prey} with any {ranks}, and {count} of those are unseen")
    return say(clause, prey=prey, ranks=_any_rank(ranks), count=len(takers))


def _shield(takers: Cards, prey: str) -> SafeString:
    ranks = sorted({card.rank for card in takers})
    if not takers:
        clause = _("the next card cannot take {prey} from the table")
    elif takers <= JACKS:
        clause = _("for now only a jack can take {prey}")
    elif len(takers) <= MOST_CARDS_NAMED:
        clause = _("for now only {card} can take {prey}")
    elif len(ranks) <= MOST_RANKS_NAMED:
        clause = _("for now only {count} unseen cards can take {prey}: any {ranks}")
    else:
        clause = _("for now only {count} of the unseen cards can take {prey}")
    return say(clause, prey=prey, card=any_of(takers), count=len(takers), ranks=_any_rank(ranks))


def _of_the_hand(reason: Reason) -> SafeString | None:
    match reason:
        case reasons.SetsUpCapture(capture, is_open):
            clause = (
                _("{card} can still take {taken} next turn ({amount}), unless they take first")
                if is_open
                else _("{card} can take {taken} next turn ({amount}), unless they take first")
            )
            return _capture(clause, capture, reason.part)
        case reasons.Awaits(reply, capture):
            return say(
                _("{card} is ready in case they lay down {reply}: it takes {taken} ({amount})"),
                card=capture.card,
                reply=reply.card,
                taken=capture.taken,
                amount=_amount(worth(capture.cards, reason.part), reason.part),
            )
        case reasons.WastesJack():
            return say(_("the jack takes nothing, and its point is left on the table"))
        case reasons.SpendsJack(0, part=Part.CLUBS):
            return say(_("you spend the jack, and it picks up no club"))
        case reasons.SpendsJack(0):
            return say(_("you spend the jack, and it picks up no scoring card"))
        case reasons.SpendsJack(amount):
            clause = _("you spend the jack, and it picks up only {amount}")
            return say(clause, amount=_amount(amount, reason.part))
        case reasons.KeepsJack(card, to_come):
            clause = _("you keep {card} for later, with {amount} still unseen")
            return say(clause, card=card, amount=_amount(to_come, reason.part))
        case reasons.KeepsCard(card):
            return say(_("you keep {card}, and may yet capture with it"), card=card)
    return None


def _in_the_end(reason: Reason) -> SafeString:
    match reason:
        case reasons.SurFollows(is_own=True):
            return say(_("you go on to make a sur with {card}"), card=reason.sur.card)
        case reasons.SurFollows(line, sur=sur) if sur == line[0]:
            return say(_("they make a sur with {card}"), card=sur.card)
        case reasons.SurFollows(line, sur=sur):
            clause = _("they answer with {reply}, and later make a sur with {card}")
            return say(clause, reply=line[0].card, card=sur.card)
        case reasons.CaptureFollows(line, is_own, capture):
            if is_own:
                clause = _("you later take {taken} with {card} ({amount})")
            elif capture == line[0]:
                clause = _("they take {taken} with {card} ({amount})")
            else:
                clause = _("they later take {taken} with {card} ({amount})")
            return _capture(clause, capture, reason.part)
        case reasons.SweepFollows(is_own=True):
            clause = _("you capture last, and so get {prey}")
            return say(clause, prey=_prey(reason.cards))
        case reasons.SweepFollows(cards=cards):
            return say(_("they capture last, and so get {prey}"), prey=_prey(cards))
        case reasons.BonusFollows(is_own=True):
            return say(_("you end with {clubs}, and the bonus"), clubs=_clubs(reason.clubs))
        case reasons.BonusFollows(clubs=clubs):
            return say(_("they end with {clubs}, and the bonus"), clubs=_clubs(clubs))
        case reasons.LosesTie():
            return say(_("best play ends with equal points, and the tie goes to them"))
        case reasons.WinsMoreOften():
            return _likelier_win(reason)
        case reasons.PaysLater(gain=gain, part=part):
            return say(_pays_later(part), gain=about(gain))
    raise AssertionError(reason)


def _likelier_win(wins: reasons.WinsMoreOften) -> SafeString:
    clause = (
        _("you give up about {forgone} points, but your chance to win is {chance}, not {other}")
        if wins.forgone
        else _("your chance to win is {chance}, not {other}")
    )
    chance, other = percent(wins.chance), percent(wins.other_chance)
    return say(clause, chance=chance, other=other, forgone=about(wins.forgone))


def _pays_later(part: Part | None) -> str:
    return {
        Part.OWN_SURS: _("you gain about {gain} points, mostly by your later surs"),
        Part.THEIR_SURS: _("you gain about {gain} points, mostly by giving fewer surs later"),
        Part.CLUBS: _("you gain about {gain} points, mostly in the clubs race"),
        Part.CARD_POINTS: _(
            "you gain about {gain} points, mostly from the scoring cards still out"
        ),
        None: _("you gain about {gain} points"),
    }[part]


def _capture(clause: str, move: Move, part: Part | None) -> SafeString:
    """A jack's prey is named as far as it counts, and any other card's in full."""
    shown = (counted(move.taken, part) if move.card.rank == JACK else None) or move.taken
    return say(clause, taken=shown, card=move.card, amount=_amount(worth(move.cards, part), part))


def _prey(cards: Cards, pronoun: str | None = None) -> SafeString:
    """Clubs speak for themselves, but a card's points are always told."""
    phrase = "{cards} ({points})" if card_points(cards) else "{cards}"
    return say(phrase, cards=pronoun or cards, points=points(card_points(cards)))


def _amount(amount: int, part: Part | None) -> str:
    return _clubs(amount) if part is Part.CLUBS else points(amount)


def _clubs(count: int) -> SafeString:
    return say(_("one club") if count == 1 else _("{count} clubs"), count=count)


def _any_rank(ranks: Iterable[int]) -> SafeString:
    return any_of(map(rank_name, ranks))
