"""New matches and rounds. Asked for twice, each is made once."""

from dataclasses import dataclass
from random import SystemRandom
from uuid import NAMESPACE_OID, UUID, uuid5

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from game.rules.cards import spell
from game.rules.match import seat_after
from game.rules.record import record_of
from game.rules.round import Round
from game.rules.ruleset import Rules
from game.serving import limits
from game.serving.forms import new_id
from game.serving.locks import writing_for
from game.table import presence
from game.table.models import Participation, Player, StoredMatch, StoredRound
from game.table.seats import MovedOn, Seat
from game.table.storing import after_bots, bot_levels, store_moves

LEVEL_AFTER_A_RECORD = "casual"
GUIDED_LEVEL = "beginner"

_rng = SystemRandom()


@dataclass(frozen=True)
class Setup:
    """What a learner chooses for a match against bots."""

    rules: Rules
    level: str
    tutor: bool = False
    memory: bool = False
    face: str | None = None

    @staticmethod
    def of(part: Participation) -> "Setup":
        match, player = part.round.match, part.player
        bot = match.players.filter(state=Player.State.BOT).first()
        level = bot.level if bot and bot.level else LEVEL_AFTER_A_RECORD
        return Setup(match.rules, level, player.tutor, player.memory, player.face)


def start_match(learner: int, setup: Setup, form_id: UUID) -> StoredRound:
    round_id = new_id(form_id, learner, setup)
    with writing_for(learner):
        if started := StoredRound.objects.filter(id=round_id).first():
            return started
        match = StoredMatch(switches=setup.rules.switches(), way=StoredMatch.Way.AGAINST_BOTS)
        players = _against_bots(match, learner, setup, seat=0)
        state = Round.shuffled(_rng, setup.rules)
        return _store_match(learner, StoredRound(id=round_id, match=match), players, state)


def start_guided(learner: int, way: StoredMatch.Way, dealt: Round) -> Participation:
    """A learner has one open round of each guided way."""
    open_rounds = Participation.objects.of(learner).played_as(way).unfinished()
    with writing_for(learner):
        if not open_rounds.exists():
            setup = Setup(dealt.board.rules, GUIDED_LEVEL)
            match = StoredMatch(switches=setup.rules.switches(), way=way)
            players = _against_bots(match, learner, setup, seat=0)
            _store_match(learner, StoredRound(match=match), players, dealt)
        return open_rounds[0]


def deal_first_round(learner: int, match: StoredMatch, players: list[Player]) -> StoredRound:
    """For a stored match that a person leads. The caller holds the locks."""
    state = Round.shuffled(_rng, match.rules)
    return _store_round(learner, StoredRound(match=match), players, state)


def store_record(learner: int, state: Round, seat: int) -> StoredRound:
    """The same record from the same learner is the same round."""
    round_id = uuid5(NAMESPACE_OID, f"{learner} {seat} {record_of(state)}")
    with writing_for(learner):
        while part := Participation.objects.in_round(round_id).first():
            if part.player.learner_id == learner:
                return part.round
            round_id = uuid5(round_id, str(learner))
        switches = state.board.rules.switches()
        match = StoredMatch(switches=switches, way=StoredMatch.Way.FROM_A_RECORD)
        person = match.new_player(first_seat=seat, state=Player.State.PERSON, learner_id=learner)
        players = [person, *_others(person, state=Player.State.GONE)]
        return _store_match(learner, StoredRound(id=round_id, match=match), players, state)


def play_again(seat: Seat) -> StoredRound:
    """The next round of an undecided match, or else a new match; either way the deal passes on."""
    if following := seat.following:
        return following
    if not seat.match.has_ended:
        return _next_round(seat)
    # By link, a rematch waits for everyone's consent.
    return seat.round if seat.mode.is_live else rematch(seat)


def _next_round(seat: Seat) -> StoredRound:
    stored = StoredRound(match=seat.match, number=seat.round.number + 1)
    players, scores = seat.players, seat.round.scores_before_the_next
    dealt = Round.shuffled(_rng, seat.match.rules, scores_before=scores)
    state = after_bots(dealt, bot_levels(stored, players))
    with seat.changing():
        return seat.following or _store_round(seat.learner, stored, players, state)


def rematch(seat: Seat) -> StoredRound:
    """For whoever holds the seats by the time that it is stored."""
    last = seat.match
    way = last.way if last.mode.is_among_people else StoredMatch.Way.AGAINST_BOTS
    stored = StoredRound(
        match=StoredMatch(
            switches=last.switches, way=way, allows_help=last.allows_help, rematch_of=last
        )
    )
    dealt = Round.shuffled(_rng, last.rules)
    state = after_bots(dealt, bot_levels(stored, _next_players(seat, seat.learner, stored.match)))
    with seat.changing_for_everyone() as learner:
        players = _next_players(seat, learner, stored.match)
        if any(player.state == Player.State.GONE for player in players):
            raise MovedOn
        return seat.following or _store_match(learner, stored, players, state)


def _next_players(seat: Seat, learner: int, match: StoredMatch) -> list[Player]:
    if match.mode.is_among_people:
        return [_again(player, match, number) for number, player in enumerate(seat.players)]
    next_seat = seat_after(seat.number, match.rules.players)
    return _against_bots(match, learner, Setup.of(seat.part), next_seat)


def _again(player: Player, match: StoredMatch, last_seat: int) -> Player:
    kept = ("number", "state", "learner_id", "name", "face", "link_seed", "tutor", "memory")
    return match.new_player(
        first_seat=seat_after(last_seat, match.rules.players),
        level=None if player.is_person else player.level,
        **{field: getattr(player, field) for field in kept},
    )


def _against_bots(match: StoredMatch, learner: int, setup: Setup, seat: int) -> list[Player]:
    person = match.new_player(first_seat=seat, state=Player.State.PERSON, learner_id=learner)
    person.tutor, person.memory, person.face = setup.tutor, setup.memory, setup.face
    return [person, *_others(person, state=Player.State.BOT, level=setup.level)]


def _others(person: Player, **facts: str) -> list[Player]:
    seats = (seat for seat in range(person.match.rules.players) if seat != person.first_seat)
    return [person.match.new_player(first_seat=seat, **facts) for seat in seats]


def _store_match(
    learner: int, stored: StoredRound, players: list[Player], state: Round
) -> StoredRound:
    stored.match.save(force_insert=True)
    for player in players:
        player.save(force_insert=True)
    return _store_round(learner, stored, players, state)


def _store_round(
    learner: int, stored: StoredRound, players: list[Player], state: Round
) -> StoredRound:
    refuse_without_room(learner)
    stored.deck, stored.scores_before = spell(state.deck), list(state.board.scores_before)
    stored.save(force_insert=True)
    stored.match.players.update(last_dealt=stored.started)
    Participation.objects.bulk_create(
        Participation(round=stored, player=player, helped=player.has_help_on)
        for player in players
        if player.state == Player.State.PERSON
    )
    store_moves(stored, state, since=0, bots=bot_levels(stored, players))
    presence.note_move(stored.match, next(each for each in players if each.learner_id == learner))
    return stored


def refuse_without_room(learner: int) -> None:
    own = Participation.objects.of(learner)
    if own.unfinished().going_on().one_a_round().count() >= limits.MOST_UNFINISHED_GAMES:
        raise PermissionDenied(_("You have too many unfinished games. Finish or resign one first."))
    if own.count() >= limits.MOST_GAMES:
        raise PermissionDenied(_("You have as many games as one learner can keep."))
