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
from game.wording.moves import is_sweep
from game.wording.names import rank_name
from game.wording.numbers import card_count, percent, points
from game.wording.sentences import any_of, say

MOST_RANKS_NAMED = MOST_CARDS_NAMED = 3


def outcome(reason: Reason, *, after_its_move: bool) -> SafeString:
    """Where the sentence has just named the move, a card laid down is not named again."""
    laid = reason.move.cards if after_its_move and not reason.move.taken else None
    return (
        _of_surs(reason, laid)
        or _of_cards(reason, laid)
        or _of_the_hand(reason, laid)
        or _in_the_end(reason, laid)
    )


def _of_surs(reason: Reason, laid: Cards | None) -> SafeString | None:
    match reason:
        case reasons.MakesSur(earned, cancelled):
            return _sur_made(earned, cancelled)
        case reasons.SetsUpSur(ranks, cards):
            clause = _("you can make a sur with {cards} when they play any {ranks}")
            return say(clause, ranks=_any_rank(ranks), cards=any_of(cards))
        case reasons.LeavesSur():
            return _sur_left(reason)
        case reasons.LeavesLessSurRisk(unseen):
            return say(_("they can make a sur only with {cards}"), cards=any_of(unseen))
        case reasons.LeavesNoSur(table, rank):
            return _no_sur(table, rank)
        case reasons.LeavesNoSafeCard(ranks):
            clause = _("you have no card that is safe from a sur when they play any {ranks}")
            return say(clause, ranks=_any_rank(ranks))
        case reasons.BlocksSurs(cards, part=Part.OWN_SURS) if cards == laid:
            return say(_("you block your own surs"))
        case reasons.BlocksSurs(cards) if cards == laid:
            return say(_("you block their surs"))
        case reasons.BlocksSurs(cards, part=Part.OWN_SURS):
            return say(_("you leave {cards} in the way of your own surs"), cards=cards)
        case reasons.BlocksSurs(cards):
            return say(_("you leave {cards} in the way of their surs"), cards=cards)
        case reasons.ThinsTable(table, part=Part.OWN_SURS) if not table:
            return say(_("the table is empty, so you are closer to a sur"))
        case reasons.ThinsTable(table) if not table:
            return say(_("the table is empty, so they are closer to a sur"))
        case reasons.ThinsTable(table, part=Part.OWN_SURS):
            return say(_("you leave only {cards}, so you are closer to a sur"), cards=table)
        case reasons.ThinsTable(table):
            return say(_("you leave only {cards}, so they are closer to a sur"), cards=table)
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
    clause = {
        2: _("any {rank} gives them {sur}, and two are still unseen"),
        3: _("any {rank} gives them {sur}, and three are still unseen"),
        4: _("any {rank} gives them {sur}, and all four are still unseen"),
    }[len(threat.unseen)]
    return say(clause, sur=sur, rank=rank_name(threat.rank))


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


def _of_cards(reason: Reason, laid: Cards | None) -> SafeString | None:
    is_clubs = reason.part is Part.CLUBS
    match reason:
        case reasons.TakesPoints(cards, amount) if is_sweep(reason.move):
            return say(_("you win {cards} ({points})"), cards=cards, points=points(amount))
        case reasons.TakesPoints(points=amount):
            return say(_("you win {amount}"), amount=points(amount))
        case reasons.TakesClubs(clubs=1):
            return say(_("you win your first club"))
        case reasons.TakesClubs(clubs=total):
            return say(_("you bring your clubs to {total}"), total=total)
        case reasons.WinsClubsRace(total):
            return say(_("you bring your clubs to {total}, and the bonus is yours"), total=total)
        case reasons.TakesLess(0):
            return say(_("you win no club") if is_clubs else _("you win no scoring card"))
        case reasons.TakesLess(amount):
            return say(_("you win only {amount}"), amount=_amount(amount, reason.part))
        case reasons.Exposes():
            return _exposure(reason, laid)
        case reasons.Shields(takers):
            return _shield(takers, _("a club") if is_clubs else _("a scoring card"))
        case reasons.LetsThemBank(cards, capture, is_sur):
            clause = (
                _("they can take {taken} with {cards}, and win {amount} and a sur")
                if is_sur
                else _("they can take {taken} with {cards}, and win {amount}")
            )
            return say(
                clause,
                taken=_named(capture.taken, laid),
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


def _exposure(threat: reasons.Exposes, laid: Cards | None) -> SafeString:
    takers, at_stake = _takers(threat.takers), card_points(threat.cards)
    prey = _named(threat.cards, laid)
    if at_stake and len(threat.cards) == 1:
        clause = _("they can take {prey} with {takers}, and get its {points}")
        return say(clause, prey=prey, takers=takers, points=points(at_stake))
    if threat.part is Part.CARD_POINTS:
        prey = _prey(threat.cards, threat.part)
    return say(_("they can take {prey} with {takers}"), prey=prey, takers=takers)


def _takers(cards: Cards) -> SafeString:
    ranks = sorted({card.rank for card in cards})
    if len(cards) <= MOST_CARDS_NAMED:
        return any_of(cards)
    if len(ranks) <= MOST_RANKS_NAMED:
        return say(_("any {ranks}"), ranks=_any_rank(ranks))
    return say(_("{count} different cards"), count=len(cards))


def _shield(takers: Cards, prey: str) -> SafeString:
    if not takers:
        clause = _("the next card cannot take {prey} from the table")
    elif takers <= JACKS:
        clause = _("for now only a jack can take {prey}")
    elif len(takers) <= MOST_CARDS_NAMED:
        clause = _("for now only {card} can take {prey}")
    else:
        clause = _("it is harder for them to take {prey}")
    return say(clause, prey=prey, card=any_of(takers))


def _of_the_hand(reason: Reason, laid: Cards | None) -> SafeString | None:
    match reason:
        case reasons.SetsUpCapture(capture, is_open):
            clause = (
                _("{card} can still take {taken} next turn ({amount}), unless they take first")
                if is_open
                else _("{card} can take {taken} next turn ({amount}), unless they take first")
            )
            return _capture(clause, capture, reason.part, laid)
        case reasons.Awaits(reply, capture):
            return say(
                _("you keep {card} to take {taken} ({amount}), in case they lay down {reply}")
                if capture.taken != reply.cards
                else _("you keep {card} to take {reply} ({amount}), in case they lay it down"),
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
            clause = _("you keep {card} for later, with {amount} still to come")
            return say(clause, card=card, amount=_amount(to_come, reason.part))
        case reasons.KeepsCard(card):
            return say(_("you keep {card}, and may take something with it later"), card=card)
    return None


def _in_the_end(reason: Reason, laid: Cards | None) -> SafeString:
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
            return _capture(clause, capture, reason.part, laid)
        case reasons.SweepFollows(is_own=is_own, cards=cards):
            clause = (
                _("you capture last, and so get {prey}")
                if is_own
                else _("they capture last, and so get {prey}")
            )
            return say(clause, prey=_prey(cards, reason.part))
        case reasons.BonusFollows(is_own=True):
            return say(_("you end with {clubs}, and the bonus"), clubs=clubs(reason.clubs))
        case reasons.BonusFollows():
            return say(_("they end with {clubs}, and the bonus"), clubs=clubs(reason.clubs))
        case reasons.LosesTie():
            return say(_("the points end up equal, and they win the tie"))
        case reasons.WinsMoreOften():
            return _likelier_win(reason)
        case reasons.PaysLater(gain=gain, part=part):
            return say(_pays_later(part), gain=_roughly(gain))
    raise AssertionError(reason)


def _likelier_win(wins: reasons.WinsMoreOften) -> SafeString:
    clause = (
        _("you give up {forgone}, but your chance to win is {chance}, not {other}")
        if wins.forgone
        else _("your chance to win is {chance}, not {other}")
    )
    chance, other = percent(wins.chance), percent(wins.other_chance)
    return say(clause, chance=chance, other=other, forgone=_roughly(wins.forgone))


def _pays_later(part: Part | None) -> str:
    return {
        Part.OWN_SURS: _("you gain {gain}, mostly by making surs later"),
        Part.THEIR_SURS: _("you gain {gain}, mostly by giving fewer surs later"),
        Part.CLUBS: _("you gain {gain}, mostly in the clubs race"),
        Part.CARD_POINTS: _("you gain {gain}, mostly from the scoring cards still out"),
        None: _("you gain {gain}"),
    }[part]


def _roughly(amount: float) -> SafeString:
    """An estimate in whole points, since nobody at a table speaks in tenths."""
    whole = round(amount)
    return say(_("about {points}"), points=points(whole)) if whole else say(_("a little"))


def _capture(clause: str, move: Move, part: Part | None, laid: Cards | None) -> SafeString:
    """A jack's prey is named as far as it counts, and any other card's in full."""
    shown = counted(move.taken, part) if move.card.rank == JACK else move.taken
    is_counted = is_sweep(move) and not shown
    taken = card_count(len(move.taken)) if is_counted else _named(shown or move.taken, laid)
    return say(clause, taken=taken, card=move.card, amount=_amount(worth(move.cards, part), part))


def _named(cards: Cards, laid: Cards | None) -> Cards | str:
    return _("it") if cards == laid else cards


def _prey(cards: Cards, part: Part | None) -> SafeString:
    """Clubs speak for themselves, but scoring cards are told with their points."""
    phrase = "{cards}" if part is Part.CLUBS else _("{cards} ({points})")
    return say(phrase, cards=cards, points=points(card_points(cards)))


def _amount(amount: int, part: Part | None) -> str:
    return clubs(amount) if part is Part.CLUBS else points(amount)


def clubs(count: int) -> SafeString:
    return say(_("one club") if count == 1 else _("{count} clubs"), count=count)


def _any_rank(ranks: Iterable[int]) -> SafeString:
    return any_of(map(rank_name, ranks))
