"""What each English sentence of the coach claims, read from its words and tried by brute force."""

import re
from functools import cached_property
from html import unescape

from django.utils import translation

from game.bots.analysis import Label
from game.bots.parts import Part
from game.coach.comparing import CLOSE, SAME_CHANCE
from game.wording.coaching import in_words
from tests import oracle
from tests.game.coach.brute import Brute, Play, clubs, margin, outcome, points

RANKS = {"ace": "A", "10": "T", "jack": "J", "queen": "Q", "king": "K"}
COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4}
CHIP = re.compile(r'<bdi class="chip suit-(\w)"[^>]*>(.*?)</bdi>')
FRAME = re.compile(
    r"(?:If|True, if) you (lay down \[..\]|.+? with \[..\]), (.+?)"
    r"(?:, but it is (?:still|not) worth it)?\."
)
CARD_LIST = r"\[..\](?:(?:,| or) \[..\])*"
CHECKS = {}


def plain(html):
    """Each card as two characters in brackets, in English."""
    carded = CHIP.sub(lambda chip: f"[{chip[2]}{chip[1]}]", html)
    return unescape(re.sub("<[^>]*>", "", carded)).replace("[10", "[T")


def said(reasons, language="en", named=None):
    with translation.override(language):
        return plain(in_words(reasons, named))


def cards_in(words):
    return frozenset(re.findall(r"\[(..)\]", words))


def card_in(words):
    [card] = cards_in(words)
    return card


def ranks_in(words):
    return {RANKS.get(word, word) for word in re.split(", | or ", words)}


def number(word):
    return COUNTS.get(word) or int(word)


def claim(pattern):
    def register(check):
        CHECKS[re.compile(pattern.replace("{}", "(.+?)"))] = check
        return check

    return register


class Case:
    """A reason, given of its move against `other`."""

    def __init__(self, view, analysis, reason, other):
        self.view, self.analysis, self.reason, self.other_move = view, analysis, reason, other
        self.before, self.play = Brute.of(view), Play.of(reason.move)
        self.after = self.before.after(self.play)
        self.words = said([reason])
        self.other = Play.of(other)
        self.instead = self.before.after(self.other)

    def check(self):
        """Holds the sentence true, and gives the check that did."""
        words = self.words
        if framed := FRAME.fullmatch(words):
            self.check_names(framed[1], self.play)
            words = framed[2].replace("take it ", f"take [{self.play.card}] ")
            assert words == framed[2] or not self.play.taken
        [(check, found)] = [(c, m) for p, c in CHECKS.items() if (m := p.fullmatch(words))]
        if re.search(r"\b(they|them|next|later|yet|now)\b", words):
            assert self.after.turn < 48
        check(self, *found.groups())
        return check

    def check_names(self, words, play):
        is_sweep = words.startswith("sweep") and play.card[0] == "J"
        assert cards_in(words) == {play.card, *([] if is_sweep else play.taken)}
        assert words.endswith(f"[{play.card}]")
        assert words.startswith("lay") == (not play.taken)

    def is_about(self, *parts):
        """Where surs cancel, either side's sur can show in either part."""
        surs = {Part.OWN_SURS, Part.THEIR_SURS}
        is_mixed = self.before.rules.surs_cancel and {self.reason.part, *parts} <= surs
        assert self.reason.part in parts or is_mixed

    def measure(self, unit):
        """How a sentence with this unit counts cards. Clubs count only in an open race."""
        if "club" in unit:
            self.is_about(Part.CLUBS)
            assert {self.before.side} < self.before.bonus_winners
            return clubs
        self.is_about(Part.CARD_POINTS)
        return points

    def check_amount(self, words, cards):
        count, unit = words.split()
        assert number(count) == self.measure(unit)(cards) > 0

    def check_prey(self, words):
        cards = cards_in(words)
        amount = re.search(r"(\d+) points?", words)
        is_clubs = self.reason.part is Part.CLUBS
        assert points(cards) == int(amount[1]) if amount else is_clubs
        assert all(self.measure("club" if is_clubs else "point")([card]) for card in cards)
        return cards

    def check_capture(self, play, taken, card, amount):
        """Every card that it takes is named, but for a jack's worthless ones."""
        self.check_amount(amount, play.won)
        assert play.card == card_in(card)
        assert cards_in(taken) <= play.taken
        assert cards_in(taken) or taken == f"{len(play.taken)} cards"
        unnamed = play.taken - cards_in(taken)
        assert not unnamed or (play.card[0] == "J" and not self.measure(amount)(unnamed))

    def unseen_of(self, ranks):
        cards = {card for card in self.after.unseen if card[0] in ranks_in(ranks)}
        assert {card[0] for card in cards} == ranks_in(ranks)
        return cards

    def after_each_reply(self, ranks):
        assert self.before.rules.players == 2
        return [self.after.after(play) for play in self.after.plays(self.unseen_of(ranks))]

    @cached_property
    def sur_makers(self):
        return self.after.sur_makers(self.after.unseen)

    @cached_property
    def line(self):
        """Each later play with the position before it, and the end. Every play is a best one."""
        assert (self.before.rules.players, self.before.turn // 8) == (2, 5)
        state, steps = self.after, []
        for play in map(Play.of, self.reason.line):
            assert play in state.next_plays()
            steps.append((state, play))
            state = state.after(play)
        assert (state.turn, margin(state)) == (48, margin(self.after))
        assert all(margin(each) == margin(state) for each, _ in steps)
        return steps, state

    def later_play(self, who, card):
        steps = self.line[0][who == "you" :: 2]
        return next((state, play) for state, play in steps if play.card == card_in(card))

    def side_of(self, who):
        return self.before.side if who == "you" else 1 - self.before.side

    def gap(self, move):
        return self.analysis.option(self.reason.move).value - self.analysis.option(move).value

    def is_about_as_good_as(self, move):
        """Neither is clearly likelier to win, and the one that earns more is not the likelier."""
        lead = self.analysis.option(self.reason.move).percent - self.analysis.option(move).percent
        return abs(lead) <= SAME_CHANCE and (
            abs(self.gap(move)) < CLOSE or lead * self.gap(move) < 0
        )

    def may_capture(self, card, is_wanted, turns=None, lying=frozenset()):
        return self.after.can_come(
            lambda _, play: play.card == card and is_wanted(play.taken),
            within=(turns or len(self.after.hand)) * self.before.rules.players,
            is_alive=lambda state: card in state.hand and lying <= state.table,
        )


@claim(
    r"you make a sur(?:, worth| that cancels (\d+) points of theirs(?: and scores)?)"
    r"(?: (\d+) points)?"
)
def makes_sur(case, cancelled, kept):
    case.is_about(Part.OWN_SURS)
    changes = [now - then for now, then in zip(case.after.surs, case.before.surs, strict=True)]
    own = changes.pop(case.before.side)
    assert (own, -sum(changes)) == (int(kept or 0), int(cancelled or 0)) != (0, 0)


@claim("you can make a sur with {} when they play any {}")
def sets_up_sur(case, cards, ranks):
    case.is_about(Part.OWN_SURS)
    makers = [state.sur_makers(state.hand) for state in case.after_each_reply(ranks)]
    assert all(makers)
    assert set().union(*makers) == cards_in(cards)


@claim("they can make a (jack )?sur with {}, which you have not seen")
def leaves_sur_to_one_card(case, jack, card):
    case.is_about(Part.THEIR_SURS)
    assert case.sur_makers == {card_in(card)}
    assert case.after.sur(Play(card_in(card), case.after.table)) == (10 if jack else 5)


@claim("any {} gives them a (jack )?sur, and (?:all )?{} are still unseen")
def leaves_sur(case, rank, jack, count):
    case.is_about(Part.THEIR_SURS)
    assert case.sur_makers == case.unseen_of(rank)
    assert len(case.sur_makers) == number(count)
    assert case.after.sur(Play(min(case.sur_makers), case.after.table)) == (10 if jack else 5)


@claim("they can make a sur only with {}")
def leaves_less_risk(case, cards):
    assert case.sur_makers == cards_in(cards)
    assert len(case.sur_makers) < len(case.instead.sur_makers(case.instead.unseen))


@claim("only {}s could make a sur on that table, and you have seen all four")
def sur_cards_are_gone(case, rank):
    makers = case.after.sur_makers(set(oracle.DECK) - case.after.table)
    assert {card[0] for card in makers} == ranks_in(rank)
    assert not any(card[0] in ranks_in(rank) for card in case.after.unseen)


@claim("the table is empty, so the next card cannot make a sur")
def leaves_nothing(case):
    assert not case.after.table


@claim("the next card cannot make a sur, with {} in the way")
def royals_guard(case, cards):
    assert not case.after.sur_makers(oracle.DECK)
    assert cards_in(cards) == {card for card in case.after.table if card[0] in "QK"}


@claim("the table adds up to {}, too much for a sur")
def sum_guards(case, total):
    assert not case.after.sur_makers(oracle.DECK)
    assert sum(oracle.VALUE[card[0]] for card in case.after.table) == int(total) > 10


@claim("the next card cannot make a sur")
def leaves_no_sur(case):
    assert not case.sur_makers


@claim("you have no card that is safe from a sur when they play any {}")
def leaves_no_safe_card(case, ranks):
    case.is_about(Part.THEIR_SURS)
    assert case.after.hand
    for state in case.after_each_reply(ranks):
        assert all(state.after(play).sur_makers(state.unseen) for play in state.plays(state.hand))


def can_still_sur(case, state, whose):
    is_own = whose.startswith("you")
    case.is_about(Part.OWN_SURS if is_own else Part.THEIR_SURS)
    return state.can_come(
        lambda then, play: (then.moving_side == then.side) == is_own and then.sur(play), within=8
    )


@claim("you (?:block|leave {} in the way of) (your own|their) surs")
def blocks_surs(case, cards, whose):
    cards = cards or f"[{case.play.card}]"
    assert can_still_sur(case, case.instead, whose)
    royals_guard(case, cards)
    assert len(cards_in(cards)) > sum(card[0] in "QK" for card in case.instead.table)


@claim("you leave only {}, so (you|they) are closer to a sur")
def thins_table(case, cards, whose):
    assert can_still_sur(case, case.after, whose)
    assert cards_in(cards) == case.after.table
    assert len(case.after.table) <= min(len(case.instead.table), len(case.before.table) - 1)


@claim("the table is empty, so (you|they) are closer to a sur")
def empties_table(case, whose):
    assert not case.after.table
    assert can_still_sur(case, case.after, whose)


@claim(
    "any {} (?:takes {}|makes a sur), but they seem to have none, or they would have used it on {}"
)
def passed_over(case, rank, prey, missed):
    cards = case.unseen_of(rank)
    wanted = cards_in(prey or "")
    assert cards <= (case.after.takers(lambda taken: wanted <= taken) if prey else case.sur_makers)
    players, turn = case.before.rules.players, case.after.turn
    held = 4 - turn % (4 * players) // players
    assert len(case.after.unseen - cards) >= held
    earlier = case.view.board.history[turn - turn % (4 * players) :]
    assert any(
        cards_in(missed) <= set(taken) and str(each.move.card)[0] not in ranks_in(rank)
        for each in earlier
        if each.seat == turn % players
        for taken in oracle.captures(min(cards), list(map(str, each.table)))
    )


@claim(r"you win (?:(\[.+) \()?(\d+ points?)\)?")
def takes_points(case, cards, amount):
    case.check_amount(amount, case.play.won)
    if cards:
        assert cards_in(cards) <= case.play.won
        case.check_amount(amount, cards_in(cards))


@claim(r"you (?:win your first club|bring your clubs to (\d+))")
def takes_clubs(case, total):
    assert case.measure("club")(case.play.won)
    assert clubs(case.after.piles[case.before.side]) == int(total or 1)
    assert case.before.side in case.after.bonus_winners


@claim("you bring your clubs to {}, and the bonus is yours")
def wins_race(case, total):
    assert case.measure("club")(case.play.won)
    assert case.after.bonus_winners == {case.before.side}
    assert clubs(case.after.piles[case.before.side]) == int(total)


@claim("you win no (club|scoring card)")
def takes_none(case, unit):
    assert case.measure(unit)(case.play.won) == 0 < case.measure(unit)(case.other.won)


@claim("you win only {}")
def takes_less(case, amount):
    case.check_amount(amount, case.play.won)
    assert case.measure(amount)(case.play.won) < case.measure(amount)(case.other.won)
    assert not case.before.sur(case.play)


def takers_of(case, prey, amount):
    cards = case.check_prey(f"{prey} {amount or ''}")
    assert amount is None or len(cards) == 1
    return case.after.takers(lambda taken: cards <= taken)


ITS_POINTS = r"(?:, and get its (\d+ points?))?"


@claim(rf"they can take {{}} with ({CARD_LIST}){ITS_POINTS}")
def exposes_to_few_cards(case, prey, cards, amount):
    assert takers_of(case, prey, amount) == cards_in(cards)


@claim("they can take {} with any {}" + ITS_POINTS)
def exposes_to_ranks(case, prey, ranks, amount):
    assert takers_of(case, prey, amount) == case.unseen_of(ranks)


@claim(r"they can take {} with (\d+) different cards" + ITS_POINTS)
def exposes_to_many(case, prey, count, amount):
    assert len(takers_of(case, prey, amount)) == int(count)


@claim("the next card cannot take a (club|scoring card) from the table")
def shields_all(case, unit):
    assert not case.after.takers(case.measure(unit))


@claim("it is harder for them to take a (club|scoring card)")
def shields_a_little(case, unit):
    takers = case.after.takers(case.measure(unit))
    assert 0 < len(takers) < len(case.instead.takers(case.measure(unit)))
    return takers


@claim(rf"for now only (a jack|{CARD_LIST}) can take a (club|scoring card)")
def shields(case, who, unit):
    takers = shields_a_little(case, unit)
    assert {card[0] for card in takers} == {"J"} if who == "a jack" else takers == cards_in(who)


@claim("they can take {} with {}, and win {}( and a sur)?")
def lets_them_bank(case, taken, cards, amount, sur):
    assert cards_in(cards) <= case.after.unseen - case.instead.takers(bool)
    for card in cards_in(cards):
        play = Play(card, cards_in(taken))
        assert play in case.after.plays([card])
        assert bool(sur) == bool(case.after.sur(play))
        case.check_amount(amount, play.won)


@claim(
    r"(Each side has|You have|They have) (\d) clubs(?:, and (?:they|you) have (none|just one|only"
    r" \d))?\. Whoever gets 7 wins the clubs bonus\."
)
def race_stands(case, who, most, fewer):
    count, side = case.measure("club"), case.before.side
    piles = case.before.piles[side], case.before.piles[1 - side]
    told = [int(most), 0 if fewer == "none" else number((fewer or most).split()[-1])]
    assert len(case.before.piles) == 2
    assert list(map(count, piles)) == (told[::-1] if who == "They have" else told)


@claim(r"you keep {} to take {} \({}\), in case they lay (?:it down|down {})")
def awaits(case, card, taken, amount, reply):
    reply = reply or taken
    assert case.before.rules.players == 2
    assert card_in(reply) in case.after.unseen
    state = case.after.after(Play(card_in(reply), frozenset()))
    play = Play(card_in(card), cards_in(taken))
    assert play in state.plays(state.hand)
    case.check_amount(amount, play.won)


@claim("the jack takes nothing, and its point is left on the table")
def wastes_jack(case):
    assert case.play.card[0] == "J" != case.other.card[0]
    assert case.play.card in case.after.table


@claim(r"{} can (still )?take {} next turn \({}\), unless they take first")
def sets_up_capture(case, card, still, taken, amount):
    play = Play.of(case.reason.capture)
    assert play in case.after.plays(case.after.hand)
    case.check_capture(play, taken, card, amount)
    assert case.may_capture(play.card, lambda taken: play.taken <= taken, 1, play.taken)
    gain = case.measure(amount)
    now = [each for each in case.before.plays([play.card]) if each.taken]
    assert bool(still) == any(not gain(play.taken - each.taken) for each in now)


@claim("you spend the jack, and it picks up (?:no (club|scoring card)|only {})")
def spends_jack(case, unit, amount):
    assert case.play.card[0] == "J" != case.other.card[0]
    if amount:
        case.check_amount(amount, case.play.taken)
    else:
        assert not case.measure(unit)(case.play.taken)


@claim("you keep {} for later, with {} still to come")
def keeps_jack(case, card, amount):
    assert card_in(card) in case.after.hand - case.instead.hand
    case.check_amount(amount, case.after.unseen)
    gain = case.measure(amount)
    assert case.may_capture(card_in(card), lambda taken: gain(taken & case.after.unseen))


@claim("you keep {}, and may take something with it later")
def keeps_card(case, card):
    assert card_in(card) in case.after.hand & case.instead.table
    assert case.measure("club" if case.reason.part is Part.CLUBS else "point")(cards_in(card))
    assert case.may_capture(card_in(card), bool)


@claim("(you) go on to make a sur with {}")
def sur_follows(case, who, card):
    case.is_about(Part.OWN_SURS if who == "you" else Part.THEIR_SURS)
    state, play = case.later_play(who, card)
    assert state.sur(play)


@claim("they (?:answer with {}, and later )?make a sur with {}")
def their_sur_follows(case, reply, card):
    sur_follows(case, "they", card)
    assert case.line[0][0][1].card == card_in(reply or card)


@claim(r"(you|they) (later )?take {} with {} \({}\)")
def capture_follows(case, who, later, taken, card, amount):
    state, play = case.later_play(who, card)
    case.check_capture(play, taken, card, amount)
    assert bool(later) == (state != case.after)


@claim("(you|they) capture last, and so get {}")
def sweep_follows(case, who, prey):
    end = case.line[1]
    assert end.last == case.side_of(who)
    assert frozenset() < case.check_prey(prey) <= end.table


@claim("(you|they) end with {}, and the bonus")
def bonus_follows(case, who, amount):
    pile = case.line[1].final_piles()[case.side_of(who)]
    case.check_amount(amount, pile)
    assert clubs(pile) >= 7


@claim(r"They hold {}, so it costs you (\d+) points? to {}\.")
def known_hand(case, cards, loss, move):
    assert cards_in(cards) == case.before.unseen
    case.check_names(move, case.play)
    assert margin(case.instead) - margin(case.after) == int(loss) > 0


@claim("the points end up equal, and they win the tie")
def loses_tie(case):
    assert case.before.rules.target is None
    assert (outcome(case.after), outcome(case.instead)) == ((0, False), (0, True))


ROUGHLY = r"(a little|about \d+ points?)"


def is_roughly(words, gap):
    return gap > 0 and round(gap) == (0 if words == "a little" else int(words.split()[1]))


@claim(rf"(?:you give up {ROUGHLY}, but )?your chance to win is (\d+)%, not (\d+)%")
def wins_more_often(case, forgone, chance, other):
    shown = [case.analysis.option(move).percent for move in (case.reason.move, case.other_move)]
    assert shown == [int(chance), int(other)]
    assert int(chance) - int(other) > SAME_CHANCE
    gap = case.gap(case.other_move)
    assert is_roughly(forgone, -gap) if forgone else abs(gap) < CLOSE


@claim(f"you gain {ROUGHLY}(?:, mostly (.+))?")
def pays_later(case, gain, source):
    """The figure is the one that the page gives as lost, in whole points."""
    assert is_roughly(gain, case.gap(case.other_move))
    if source:
        words = ("by making", "by giving", "in the clubs", "from the scoring")
        [part] = [part for part, start in zip(Part, words, strict=True) if source.startswith(start)]
        here, there = (case.analysis.option(m).parts for m in (case.reason.move, case.other_move))
        assert part is max(Part, key=here.minus(there).of)
        assert {
            Part.OWN_SURS: lambda: can_still_sur(case, case.after, "yours"),
            Part.THEIR_SURS: lambda: can_still_sur(case, case.instead, "theirs"),
            Part.CLUBS: lambda: case.measure("club"),
            Part.CARD_POINTS: lambda: sum(map(points, case.after.piles)) < 13,
        }[part]()


@claim(r"Another good move is {}\.")
def as_good(case, move):
    case.check_names(move, Play.of(case.reason.other))
    assert case.is_about_as_good_as(case.reason.other)
    assert case.analysis.judge(case.reason.other).label in (Label.BEST, Label.FINE)


@claim(r"It makes little difference what you play here\.")
def all_equal(case):
    assert all(map(case.is_about_as_good_as, case.view.legal_moves()))


@claim(r"They hold {}, so if nobody slips, every move ends the same\.")
def all_end_alike(case, cards):
    assert (case.before.rules.players, case.before.turn // 8) == (2, 5)
    assert cards_in(cards) == case.before.unseen
    # In a match only the points carry on.
    end = margin if case.before.rules.target else outcome
    assert len({end(case.before.after(play)) for play in case.before.next_plays()}) == 1


@claim(r"There is no other move\.")
def only_move(case):
    assert case.before.plays(case.before.hand) == [case.play]
