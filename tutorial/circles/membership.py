"""Making a circle, and who comes into it and goes.

A `Roster` is a circle's people as they are under its lock, and makes every change to them.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from game.friends.room import Person
from game.rules.ruleset import Rules
from game.serving import limits
from game.serving.errors import NotFound
from game.serving.forms import new_id
from game.serving.locks import writing_for
from game.table.seats import Seat
from game.wording.reading.names import likeness
from game.wording.sentences import say
from tutorial.circles import results
from tutorial.circles.models import Circle, Member, new_code, new_secret

State = Member.State


class NoSuchCircle(NotFound):
    """Also for one that the reader is not in, so that nobody can tell the two apart."""

    def __init__(self) -> None:
        super().__init__(
            _("You are not in this circle, or it has closed. If your account is, sign in.")
        )


class Roster:
    def __init__(self, circle: Circle) -> None:
        self.circle = circle
        self.everyone = list(circle.members.not_gone().order_by("joined", "pk"))

    @property
    def inside(self) -> list[Member]:
        return [each for each in self.everyone if each.is_inside]

    @property
    def asking(self) -> list[Member]:
        return [each for each in self.everyone if each.is_asking]

    @property
    def listed(self) -> list[Member]:
        """Those who have a place, whether or not they have taken it up."""
        return [each for each in self.everyone if not each.is_asking]

    @property
    def keeper(self) -> Member:
        return next(each for each in self.everyone if each.is_keeper)

    def of(self, learner: int | None) -> Member | None:
        return next(
            (each for each in self.everyone if learner and each.learner_id == learner), None
        )

    def member(self, learner: int | None) -> Member:
        if (own := self.of(learner)) and own.is_inside:
            return own
        raise NoSuchCircle

    def as_keeper(self, learner: int | None) -> Member:
        if (own := self.member(learner)).is_keeper:
            return own
        raise PermissionDenied(_("Only whoever keeps the circle can do that."))

    def with_key(self, key: int | None) -> Member | None:
        return next((each for each in self.everyone if each.pk == key), None)

    def namesake(self, name: str, other_than: Member | None = None) -> Member | None:
        own = likeness(name)
        others = (each for each in self.listed if each != other_than and each.name)
        return next((each for each in others if each.name_key == own), None)

    def join(self, learner: int, person: Person) -> None:
        """Asks to join, unless they were invited. Raises `ValidationError` for a taken name."""
        own = self.of(learner)
        if own and own.is_inside:
            return
        _refuse_without_room(learner, self.circle)
        if own is None and len(self.asking) >= limits.MOST_MEMBERS:
            raise PermissionDenied(_("Too many are waiting to join this circle. Try again later."))
        own = own or Member(circle=self.circle, learner_id=learner, state=State.ASKING)
        own.last_seen = timezone.now()
        self.rename(own, person)
        if own.is_invited:
            own.state = State.INSIDE
            own.save()
            results.count_earlier_matches(self.circle)
        self.ring()

    def admit(self, askers: Sequence[Member]) -> list[Member]:
        """One whose name was only listed takes that place. Gives those whose name is another's."""
        namesakes = []
        for asker in askers:
            if (same := self.namesake(asker.plain_name)) is None:
                self._refuse_past_limit(1)
                asker.state, asker.joined = State.INSIDE, timezone.now()
                asker.save()
            elif same.learner_id is None:
                self._give_the_place(same, asker)
            else:
                namesakes.append(asker)
        self._welcome()
        return namesakes

    def admit_as(self, asker: Member, member: Member) -> None:
        """They are that member, on another phone."""
        self._give_the_place(member, asker)
        self._welcome()

    def add(self, names: Sequence[str]) -> list[str]:
        """Gives the names that were new."""
        news = [name for name in names if not self.namesake(name)]
        self._refuse_past_limit(len(news))
        Member.objects.bulk_create(
            Member(circle=self.circle, state=State.INSIDE, name=name) for name in news
        )
        return news

    def rename(self, member: Member, person: Person) -> None:
        """Whoever only asks may have any name, so that nobody can find out who is inside."""
        if person.name and not member.is_asking and self.namesake(person.name, member):
            raise ValidationError(_("Someone in the circle has that name. Add a word to it."))
        member.name, member.face = person
        member.save()

    def hand_on(self, heir: Member) -> None:
        self.circle.members.filter(is_keeper=True).update(is_keeper=False)
        heir.is_keeper = True
        heir.save(update_fields=["is_keeper"])
        self.ring()

    def heir(self) -> Member | None:
        """Whoever has been in it longest, of those who could keep it."""
        return next((each for each in self.inside if each.learner_id and not each.is_keeper), None)

    def remove(self, member: Member) -> None:
        """A keeper hands it on, and the last person to leave closes it."""
        if member.is_keeper:
            if (heir := self.heir()) is None:
                self.circle.delete()
                return
            self.hand_on(heir)
        self._close_the_table_of(member)
        if member.places.exists():
            member.lineups.all().delete()
            personal = dict.fromkeys(("learner", "name", "face", "last_seen"))
            Member.objects.filter(pk=member.pk).update(state=State.GONE, **personal)
            results.recount([each.pk for each in self.inside if each.rival_id == member.pk])
        else:
            member.delete()
        self.ring()

    def change_the_code(self) -> None:
        self.circle.code, self.circle.secret = new_code(), new_secret()
        self.circle.save(update_fields=["code", "secret"])

    def ring(self) -> None:
        Circle.objects.filter(pk=self.circle.pk).ring()

    def _give_the_place(self, member: Member, asker: Member) -> None:
        self.everyone.remove(asker)
        asker.delete()
        self._close_the_table_of(member)
        member.learner_id, member.last_seen = asker.learner_id, asker.last_seen
        member.state, member.face = State.INSIDE, asker.face or member.face
        member.save()

    def _close_the_table_of(self, member: Member) -> None:
        """Nobody is called to sit with a browser that is no longer in the circle."""
        if member.learner_id:
            seated = Circle.objects.filter(table__players__learner=member.learner_id)
            seated.filter(pk=self.circle.pk).update(table=None)

    def _welcome(self) -> None:
        results.count_earlier_matches(self.circle)
        self.ring()

    def _refuse_past_limit(self, more: int) -> None:
        if len(self.listed) + more > limits.MOST_MEMBERS:
            refusal = _("A circle holds at most {most} people, and this one has {count}.")
            count = self.circle.members.not_gone().exclude(state=State.ASKING).count()
            raise PermissionDenied(say(refusal, most=limits.MOST_MEMBERS, count=count))


def read(circle_id: UUID) -> Roster:
    if circle := Circle.objects.filter(pk=circle_id).first():
        return Roster(circle)
    raise NoSuchCircle


def locked(circle_id: UUID) -> Roster:
    """Within a transaction. Its page is told of a change, whatever that turns out to be."""
    Circle.objects.filter(pk=circle_id).raise_versions()
    return read(circle_id)


@contextmanager
def changing(circle_id: UUID, learner: int | None) -> Iterator[Roster]:
    if learner is None:
        raise NoSuchCircle
    limits.CIRCLE_CHANGES.count_or_refuse(learner)
    with writing_for(learner):
        roster = locked(circle_id)
        # Without a script, only this shows that they are here.
        roster.circle.members.of(learner).update(last_seen=timezone.now())
        yield roster


def make(learner: int, name: str | None, keeper: Person, rules: Rules, form_id: UUID) -> Circle:
    """The same form from the same learner makes one circle."""
    circle_id = new_id(form_id, learner, name, keeper)
    with writing_for(learner):
        made = Circle.objects.filter(pk=circle_id).first()
        return made or _make(Circle(id=circle_id, name=name), learner, keeper, rules)


def make_from_a_game(seat: Seat, own: Person) -> Circle:
    """For the people at a table by link. Whoever taps first keeps it, and the others join it."""
    with seat.changing_for_everyone() as learner:
        people = {each.learner_id: each for each in seat.players if each.learner_id}
        for circle_id in results.circles_of_all(people, (State.INSIDE, State.INVITED)):
            roster = locked(circle_id)
            if roster.of(learner):
                roster.join(learner, own)
                return roster.circle
        # If an earlier offer was declined, its circle is used again.
        others = Member.objects.filter(circle=OuterRef("pk"), is_keeper=False)
        kept = Member.objects.of(learner).filter(is_keeper=True).values("circle")
        alone = Circle.objects.filter(~Exists(others), name=None, pk__in=kept)
        circle = next(iter(alone.lock()), None) or _make(Circle(), learner, own, seat.match.rules)
        Member.objects.bulk_create(
            Member(
                circle=circle, learner_id=key, state=State.INVITED, name=each.name, face=each.face
            )
            for key, each in people.items()
            if key != learner
        )
        return circle


def _make(circle: Circle, learner: int, keeper: Person, rules: Rules) -> Circle:
    _refuse_without_room(learner, circle)
    circle.switches, circle.code, circle.secret = rules.switches(), new_code(), new_secret()
    circle.save(force_insert=True)
    circle.members.create(
        learner_id=learner,
        state=State.INSIDE,
        is_keeper=True,
        last_seen=timezone.now(),
        **keeper._asdict(),
    )
    return circle


def _refuse_without_room(learner: int, circle: Circle) -> None:
    """An invitation takes no room, since it is another's doing."""
    others = Member.objects.of(learner).exclude(circle=circle.pk).exclude(state=State.INVITED)
    if others.count() >= limits.MOST_CIRCLES:
        refusal = _("You are in {most} circles already. Leave one first.")
        raise PermissionDenied(say(refusal, most=limits.MOST_CIRCLES))
