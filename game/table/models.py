"""A match, its players and its rounds, stored as the facts that they are replayed from."""

import uuid
from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from django.conf import settings
from django.db import models
from django.db.models import Count, Exists, F, OuterRef, Q, Subquery
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Cast, Coalesce
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.module_loading import import_string

from game.rules.match import first_past, seat_after
from game.rules.record import FORMAT
from game.rules.round import Round
from game.rules.ruleset import Rules
from game.table.characters import character_name, marked_as_a_bot
from game.table.replaying import RoundStart, state_after
from game.wording.names import isolated, player_name
from game.wording.reading.names import LONGEST_STORED_NAME

if TYPE_CHECKING:
    from game.table.modes import Mode


class MatchQuerySet(models.QuerySet["StoredMatch"]):
    def played_by(self, learner: int) -> Self:
        return self.filter(pk__in=Player.objects.filter(learner=learner).values("match"))

    def with_nobody_but(self, learner: int) -> Self:
        others = Player.objects.filter(match=OuterRef("pk"), state=Player.State.PERSON)
        return self.exclude(Exists(others.exclude(learner=learner)))

    def versions(self) -> dict[uuid.UUID, int]:
        return dict(self.values_list("id", "version"))

    def by_link(self) -> Self:
        return self.filter(way=StoredMatch.Way.BY_LINK)

    def raise_version(self) -> int:
        """Also locks the match until the transaction ends, so every change begins with it."""
        return self.update(version=F("version") + 1)

    def raise_versions(self) -> None:
        """For several matches, locked in one order so that no two writers wait for each other."""
        list(self.order_by("pk").select_for_update(no_key=True).values_list("pk"))
        self.raise_version()


class StoredMatch(models.Model):
    """A single round is a match of one."""

    class Way(models.TextChoices):
        AGAINST_BOTS = "bots"
        BY_LINK = "link"
        ON_ONE_PHONE = "one phone"
        FROM_A_RECORD = "record"
        FIRST_HAND = "first hand"
        REAL_CARDS = "real cards"

    class Ending(models.TextChoices):
        NOT_YET = "not yet"
        PLAYED_OUT = "played out"
        RESIGNED = "resigned"
        #: With no winner: cancelled before the deal, or ended because someone had gone.
        ABANDONED = "abandoned"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    switches = models.JSONField()
    way = models.CharField(max_length=16, choices=Way)
    ending = models.CharField(max_length=16, choices=Ending, default=Ending.NOT_YET)
    version = models.PositiveIntegerField(default=0)
    #: Kept up only in a match by link, as is a player's `last_seen`.
    last_moved = models.DateTimeField(default=timezone.now)
    #: Hints, the tutor and card memory.
    allows_help = models.BooleanField(default=True)
    rematch_of = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch")
    #: Its id where it was played, if it was loaded from a file.
    origin = models.UUIDField(null=True, db_index=True)

    objects = MatchQuerySet.as_manager()

    def __str__(self) -> str:
        return f"match {self.id}"

    @cached_property
    def rules(self) -> Rules:
        return Rules.from_switches(self.switches)

    @cached_property
    def mode(self) -> "Mode":
        mode: Mode = import_string(settings.TABLE_MODES[self.way])()
        return mode

    def new_player(self, **facts: Any) -> "Player":
        return Player(match=self, way=self.way, **facts)

    @property
    def target(self) -> int | None:
        """The score that wins it. None for a round that stands alone, as a loaded one does."""
        return self.rules.target if self.mode.is_played_here else None

    @property
    def has_ended(self) -> bool:
        return self.ending != self.Ending.NOT_YET

    @property
    def is_cut_short(self) -> bool:
        return self.ending in (self.Ending.RESIGNED, self.Ending.ABANDONED)

    @property
    def is_resigned(self) -> bool:
        return self.ending == self.Ending.RESIGNED


def _ways_where(is_so: Callable[[type["Mode"]], bool]) -> list[str]:
    return [way for way, mode in settings.TABLE_MODES.items() if is_so(import_string(mode))]


def ways_played_here() -> list[str]:
    """By the learner alone, so not on a phone that was passed round."""
    return _ways_where(lambda mode: mode.is_played_here and not mode.is_impersonal)


class GameKind(NamedTuple):
    way: str
    has_ended: bool
    #: False for an invitation.
    is_dealt: bool


def ways_to_resume(kinds: Iterable[GameKind]) -> set[str]:
    """Games by link have a list of their own."""
    return {kind.way for kind in kinds if not kind.has_ended} - {StoredMatch.Way.BY_LINK}


class PlayerQuerySet(models.QuerySet["Player"]):
    def of(self, learner: int | None) -> Self:
        return self.filter(learner=learner) if learner else self.none()

    def by_link(self) -> Self:
        return self.filter(way=StoredMatch.Way.BY_LINK)

    def at_linked_table(self, match_id: uuid.UUID) -> Self:
        players = self.filter(match=match_id, match__way=StoredMatch.Way.BY_LINK)
        return players.select_related("match")

    def vacate(self, state: "Player.State") -> None:
        personal = ("learner", "former_learner", "name", "face", "link_seed")
        self.update(state=state, **dict.fromkeys(personal))

    def last_name_of(self, learner: int | None) -> str | None:
        """The name that the learner last gave to friends."""
        named = self.of(learner).by_link().filter(name__isnull=False)
        return named.order_by("pk").values_list("name", flat=True).last()

    def last_face_of(self, learner: int | None) -> str | None:
        """The face that the learner last chose for themselves, so not on a shared phone."""
        ways = (StoredMatch.Way.AGAINST_BOTS, StoredMatch.Way.BY_LINK)
        chosen = self.of(learner).filter(way__in=ways, face__isnull=False)
        return chosen.order_by("pk").values_list("face", flat=True).last()

    def kinds_of(self, learner: int | None) -> set[GameKind]:
        """It reads only an index, and tells which dearer queries would find nothing."""
        own = self.of(learner).annotate(is_dealt=Q(last_dealt__isnull=False))
        rows = own.values_list("way", "ending", "is_dealt").distinct()
        not_yet = StoredMatch.Ending.NOT_YET
        return {GameKind(way, ending != not_yet, is_dealt) for way, ending, is_dealt in rows}

    def wins_among(self, learners: Collection[int]) -> dict[int, int]:
        """In matches by link that were played by all of them, and by no other person."""
        by_link = self.by_link()
        people = Player.objects.filter(match=OuterRef("match"), state=Player.State.PERSON)
        winners = by_link.filter(learner__in=learners, has_won=True)
        for learner in learners:
            winners = winners.filter(match__in=by_link.of(learner).values("match"))
        winners = winners.exclude(Exists(people.exclude(learner__in=learners)))
        return dict(winners.values_list("learner").annotate(wins=Count("*")))


class Player(models.Model):
    class State(models.TextChoices):
        FREE = "free"
        PERSON = "person"
        BOT = "bot"
        #: A person who deleted their data, or an opponent in a loaded record.
        GONE = "gone"

    match = models.ForeignKey(StoredMatch, models.CASCADE, related_name="players", db_index=False)
    #: The lead moves on each round.
    first_seat = models.PositiveSmallIntegerField()
    #: Between people, what tells a player from the others through every rematch: a person's
    #: number and pattern, or a bot's character.
    number = models.PositiveSmallIntegerField(default=0)
    state = models.CharField(max_length=8, choices=State)
    learner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="players", db_index=False
    )
    #: Who had the seat until its private link last moved it, so that they can be told.
    former_learner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    #: As it was typed.
    name = models.CharField(max_length=LONGEST_STORED_NAME, null=True)
    #: One of `PEOPLES_FACES`, if the person chose one.
    face = models.CharField(max_length=16, null=True)
    #: Of the bot that has the seat, or that stands in for its person.
    level = models.CharField(max_length=16, null=True)
    #: What the seat's private link is worked out from, together with the secret key.
    link_seed = models.CharField(max_length=64, null=True)
    tutor = models.BooleanField(default=False)
    memory = models.BooleanField(default=False)
    has_resigned = models.BooleanField(default=False)
    last_seen = models.DateTimeField(default=timezone.now)

    # The rest follows from the match. It is repeated beside the learner, so that an index finds a
    # few of their games among thousands.
    way = models.CharField(max_length=16, choices=StoredMatch.Way)
    ending = models.CharField(
        max_length=16, choices=StoredMatch.Ending, default=StoredMatch.Ending.NOT_YET
    )
    #: When the latest round started. Null until there is one.
    last_dealt = models.DateTimeField(null=True)
    #: It stays true if the stand-in's moves are taken back.
    had_stand_in = models.BooleanField(default=False)
    #: Only of a match that was played by link on this site, and won with no stand-in's move.
    has_won = models.BooleanField(default=False)

    objects = PlayerQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["learner", "last_dealt"], name="games_in_order"),
            models.Index(fields=["learner", "way", "ending", "last_dealt"], name="games_by_kind"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["match", "first_seat"], name="one_player_a_seat"),
            models.CheckConstraint(
                condition=Q(state="person", learner__isnull=False)
                | (~Q(state="person") & Q(learner__isnull=True)),
                name="a_person_is_a_learner",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.state} in seat {self.first_seat}"

    @property
    def is_person(self) -> bool:
        return self.state == self.State.PERSON

    @property
    def is_bot(self) -> bool:
        return self.state == self.State.BOT

    @property
    def has_stand_in(self) -> bool:
        return self.level is not None and not self.is_bot

    @property
    def shown_name(self) -> str:
        if self.is_bot:
            return marked_as_a_bot(character_name(self.number))
        return isolated(self.name) if self.name else player_name(self.number)

    @property
    def has_help_on(self) -> bool:
        return self.tutor or self.memory


class RoundQuerySet(models.QuerySet["StoredRound"]):
    def with_stand_in_for(self, player: Player) -> "models.QuerySet[Any]":
        moves = StoredMove.objects.filter(round=OuterRef("pk")).by_a_stand_in(player.first_seat)
        return self.annotate(had_stand_in=Exists(moves))

    def is_paused_as_read(self, read: "StoredRound") -> bool:
        return self.filter(id=read.id, is_paused=read.is_paused).exists()

    def latest_of(self, match_id: uuid.UUID) -> "StoredRound | None":
        return self.filter(match=match_id).order_by("number").last()

    def after(self, earlier: "StoredRound") -> Self:
        """The next round of its match, or else the first of the rematch."""
        rematch = StoredMatch.objects.filter(rematch_of=earlier.match_id)
        same_match = Q(match=earlier.match_id, number=earlier.number + 1)
        return self.filter(same_match | Q(match__in=rematch, number=1)).order_by("-number")


class StoredRound(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    match = models.ForeignKey(StoredMatch, models.CASCADE, related_name="rounds", db_index=False)
    #: Its id where it was played, if it was loaded from a file.
    origin = models.UUIDField(null=True)
    #: From 1.
    number = models.PositiveSmallIntegerField(default=1)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    deck = models.CharField(max_length=155)
    scores_before = models.JSONField()
    #: Each side's points, kept so that no finished round is replayed for the match's score.
    totals = models.JSONField(null=True)
    #: After an undo a turn's number recurs, so a form names its position by both.
    undos = models.PositiveIntegerField(default=0)
    #: The turns that the latest of them went back from and to.
    undone_from = models.PositiveSmallIntegerField(default=0)
    undone_to = models.PositiveSmallIntegerField(default=0)
    #: While a request to take back awaits its answer, nobody moves.
    is_paused = models.BooleanField(default=False)
    started = models.DateTimeField(default=timezone.now)

    objects = RoundQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_round_a_number")
        ]

    def __str__(self) -> str:
        return f"round {self.id}"

    def get_absolute_url(self) -> str:
        return reverse(self.match.mode.url_name, args=[self.id])

    @property
    def identity(self) -> uuid.UUID:
        return self.origin or self.id

    def seat_of(self, player: Player) -> int:
        return seat_after(player.first_seat, self.match.rules.players, self.number - 1)

    def mover_at(self, turn: int) -> Player:
        """Without replaying it. Prefetch the match's players."""
        players = sorted(self.match.players.all(), key=self.seat_of)
        return players[turn % len(players)]

    @property
    def scores_after(self) -> list[int]:
        return [sum(pair) for pair in zip(self.scores_before, self.totals or (), strict=True)]

    @property
    def side_past_the_target(self) -> int | None:
        """The side that has won a match of several rounds once this round is counted."""
        target = self.match.target
        return first_past(self.scores_after, target) if target and self.totals else None

    @property
    def ends_the_match(self) -> bool:
        is_decisive = self.match.target is None or self.side_past_the_target is not None
        return self.totals is not None and is_decisive

    @property
    def scores_before_the_next(self) -> list[int]:
        """The deal passes on, so the side that led comes last."""
        leader, *rest = self.scores_after
        return [*rest, leader]

    def scores_after_from(self, player: Player) -> list[int]:
        """The player's side first, and then in order of play."""
        scores, own = self.scores_after, self.match.rules.side_of(self.seat_of(player))
        return scores[own:] + scores[:own]

    def replay(self, moves: Iterable[str] | None = None) -> Round:
        if moves is None:
            moves = (each.move for each in self.moves.all())
        start = RoundStart(self.format, self.match.rules, tuple(self.scores_before), self.deck)
        return state_after(start, tuple(moves))


class MoveQuerySet(models.QuerySet["StoredMove"]):
    def with_choosers(self, round_id: uuid.UUID) -> list[tuple[str, str | None]]:
        return list(self.filter(round=round_id).values_list("move", "chooser"))

    def in_each(self, rounds: Collection[uuid.UUID], *fields: str) -> dict[uuid.UUID, list[Any]]:
        """Each round's moves, as dictionaries of these fields."""
        moves: dict[uuid.UUID, list[Any]] = {round_id: [] for round_id in rounds}
        for move in self.filter(round__in=rounds).values("round", *fields):
            moves[move.pop("round")].append(move)
        return moves

    def in_the_seat_of(self, first_seat: int | OuterRef) -> Self:
        """`StoredRound.seat_of`, the other way round and in the database."""
        players = Cast(KeyTextTransform("players", "round__match__switches"), models.IntegerField())
        moves = self.alias(first_seat=(F("turn") + F("round__number") - 1) % players)
        return moves.filter(first_seat=first_seat)

    def by_a_stand_in(self, first_seat: int | OuterRef) -> Self:
        """For the person who began in this seat."""
        moves = self.filter(round__match__way=StoredMatch.Way.BY_LINK)
        return moves.filter(chooser=StoredMove.Chooser.BOT).in_the_seat_of(first_seat)


class StoredMove(models.Model):
    class Chooser(models.TextChoices):
        #: Whoever held the seat.
        PERSON = "person"
        #: In a seat of its own, or standing in for a person.
        BOT = "bot"

    round = models.ForeignKey(StoredRound, models.CASCADE, related_name="moves", db_index=False)
    turn = models.PositiveSmallIntegerField()
    move = models.CharField(max_length=140)
    #: Null where nothing tells: in a loaded record, and for some moves from before it was stored.
    chooser = models.CharField(max_length=8, choices=Chooser, null=True)
    #: Of the bot. Null if it followed a lesson's script.
    level = models.CharField(max_length=16, null=True)
    #: Null in a loaded record, and for every move from before it was stored.
    played_at = models.DateTimeField(null=True)

    objects = MoveQuerySet.as_manager()

    class Meta:
        ordering = ["turn"]
        constraints = [models.UniqueConstraint(fields=["round", "turn"], name="one_move_a_turn")]

    def __str__(self) -> str:
        return self.move


class ParticipationQuerySet(models.QuerySet["Participation"]):
    def of(self, learner: int | None) -> Self:
        return self.filter(player__learner=learner) if learner else self.none()

    def in_round(self, round_id: uuid.UUID | str) -> Self:
        """The round's first person comes first."""
        return self.filter(round=round_id).select_related("round__match", "player").order_by("pk")

    def in_matches(self, matches: Iterable[StoredMatch]) -> Self:
        return self.filter(round__match__in=matches).select_related("round__match", "player")

    def unfinished(self) -> Self:
        return self.filter(place=None)

    def finished(self) -> Self:
        return self.filter(place__isnull=False)

    def to_look_back_on(self) -> Self:
        """Also a round that was left unfinished because someone had gone, and so has no places."""
        is_abandoned = Q(player__ending=StoredMatch.Ending.ABANDONED)
        return self.filter(Q(place__isnull=False) | is_abandoned)

    def played_as(self, *ways: str) -> Self:
        """Newest first."""
        return self.filter(player__way__in=ways).last_dealt_first()

    def played_here(self) -> Self:
        return self.filter(player__way__in=ways_played_here())

    def by_link(self) -> Self:
        return self.filter(player__way=StoredMatch.Way.BY_LINK)

    def with_a_chosen_move(self) -> Self:
        """Only by link can a bot have played the person's whole round, or nothing tell who did."""
        moves = StoredMove.objects.filter(
            round=OuterRef("round"), chooser=StoredMove.Chooser.PERSON
        )
        own = moves.in_the_seat_of(OuterRef("player__first_seat"))
        return self.filter(~Q(player__way=StoredMatch.Way.BY_LINK) | Q(Exists(own)))

    def with_no_stand_in_all_match(self) -> Self:
        moves = StoredMove.objects.filter(round__match=OuterRef("round__match"))
        by_a_bot = moves.by_a_stand_in(OuterRef("player__first_seat"))
        # Asking the player first spares the database the moves of every other game.
        return self.exclude(Q(player__had_stand_in=True) & Q(Exists(by_a_bot)))

    def started_since(self, moment: datetime) -> Self:
        return self.filter(player__last_dealt__gte=moment, round__started__gte=moment)

    def going_on(self) -> Self:
        return self.filter(player__ending=StoredMatch.Ending.NOT_YET)

    def one_a_round(self) -> Self:
        """On one phone, or after a merge, a learner has several parts in a round."""
        own = Participation.objects.filter(
            round=OuterRef("round"),
            pk__lt=OuterRef("pk"),
            player__learner=OuterRef("player__learner"),
        )
        among_people = _ways_where(lambda mode: mode.is_among_people)
        return self.exclude(Q(player__way__in=among_people) & Q(Exists(own)))

    def with_level(self) -> Self:
        bots = Player.objects.filter(match=OuterRef("round__match"), state=Player.State.BOT)
        return self.annotate(level=Subquery(bots.values("level")[:1]))

    def with_turn(self) -> Self:
        """The number of the round's next move."""
        moves = StoredMove.objects.filter(round=OuterRef("round")).order_by("-turn")
        return self.annotate(turn=Coalesce(Subquery(moves.values("turn")[:1]), -1) + 1)

    def last_dealt_first(self) -> Self:
        """Match by match, and within each the latest round first."""
        rows = self.select_related("round__match", "player")
        return rows.order_by("-player__last_dealt", "-round__number", "pk")

    def latest_of_each_match(self) -> list[Any]:
        """For a few matches, such as those that go on."""
        latest: dict[uuid.UUID, Participation] = {}
        for part in self.last_dealt_first():
            latest.setdefault(part.round.match_id, part)
        return list(latest.values())

    def newest(self, count: int) -> list["Participation"]:
        """By the start of each round. Only a long match can hold rounds that are out of order."""
        parts = list(self.last_dealt_first()[:count])
        if any(part.round.started != part.player.last_dealt for part in parts):
            since = min(part.round.started for part in parts)
            later = self.started_since(since).last_dealt_first()
            return list(later.order_by("-round__started")[:count])
        return parts

    def for_export(self) -> Self:
        losers = Player.objects.filter(match=OuterRef("round__match"), has_resigned=True)
        rows = self.with_level().annotate(resigned_seat=Subquery(losers.values("first_seat")[:1]))
        return rows.select_related("round__match", "player").order_by("round__started", "pk")

    def played_and_won_by_level(self) -> dict[str, tuple[int, int]]:
        """Of the finished rounds against bots."""
        rounds: Any = self.filter(player__way=StoredMatch.Way.AGAINST_BOTS).finished().with_level()
        counts = rounds.values_list("level").annotate(
            played=Count("*"), won=Count("place", filter=Q(place=0))
        )
        return {level: (played, won) for level, played, won in counts}


class Participation(models.Model):
    """A person's part in one round."""

    round = models.ForeignKey(
        StoredRound, models.CASCADE, related_name="participations", db_index=False
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="participations")
    helped = models.BooleanField(default=False)
    #: Where the person's side finished, from 0; null while the round goes on.
    place = models.PositiveSmallIntegerField(null=True)
    #: A link to its review names this count, so raising it ends every link made so far.
    withdrawals = models.PositiveIntegerField(default=0)

    objects = ParticipationQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "player"], name="one_part_a_round")]

    def __str__(self) -> str:
        return f"player {self.player_id} in round {self.round_id}"

    @cached_property
    def had_stand_in(self) -> bool:
        return self._has_a_stand_ins_move(round=self.round_id)

    @property
    def match_had_stand_in(self) -> bool:
        return self._has_a_stand_ins_move(round__match=self.player.match_id)

    def _has_a_stand_ins_move(self, **where: uuid.UUID) -> bool:
        if not self.player.had_stand_in:
            return False
        return StoredMove.objects.filter(**where).by_a_stand_in(self.player.first_seat).exists()

    def mark_helped(self) -> None:
        self.helped = True
        self.save(update_fields=["helped"])

    def has_won_the_match(self, last: StoredRound) -> bool | None:
        """`last` is the match's last round. None while it goes on, or if nothing tells.

        Among three or four sides, a resignation says who lost but not who won.
        """
        match, player = last.match, self.player
        side_of = match.rules.side_of
        if match.is_resigned:
            loser = player
            if not player.has_resigned:
                loser = next(each for each in match.players.all() if each.has_resigned)
            if side_of(loser.first_seat) == side_of(player.first_seat):
                return False
            return True if match.rules.sides == 2 else None
        if match.ending != StoredMatch.Ending.PLAYED_OUT:
            return None
        if match.target is None:
            return self.place == 0
        return last.side_past_the_target == side_of(last.seat_of(player))
