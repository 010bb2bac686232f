"""Several people at one table, each with a browser of their own."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from game.table.models import Player, StoredMatch, StoredRound
from game.table.seats import Seat
from tests.conftest import new_visitor
from tests.games import move_form, round_at
from tests.pages import HTMX, soup

NAMES = ["Sara", "علی", "Mina", "Omid"]


def invite(host, **choices):
    """The address of the new table's invitation."""
    return host.post("/en/play/friend/", choices).url


def private_link(page):
    return page.select_one("a[href*='/seat/']")["href"]


def match_at(link):
    return StoredMatch.objects.get(id=link.split("/")[-2])


@dataclass
class Table:
    link: str
    #: By name.
    people: dict
    game: StoredRound

    @staticmethod
    def of(count=2, **choices):
        people = {name: new_visitor() for name in NAMES[:count]}
        host, *friends = people
        link = invite(people[host], **{"name": host, "players": count, **choices})
        for name in friends:
            people[name].post(link, {"name": name})
        people[host].post(f"{link}arrange/", {"deal": 1})
        return Table(link, people, match_at(link).rounds.get())

    def __iter__(self):
        return iter(self.people.values())

    @property
    def url(self):
        return f"/en/play/{self.game.id}/"

    @property
    def turn(self):
        return self.game.moves.count()

    def page(self, person):
        return soup(person.get(self.url))

    def mover(self):
        seat = self.game.replay().board.mover
        players = self.game.match.players.all()
        return self.people[next(each.name for each in players if self.game.seat_of(each) == seat)]

    def move(self, times=1):
        for _move in range(times):
            response = self.mover().post(self.url, move_form(self.game.replay()))
            assert response.status_code == 302

    def play_out(self):
        while not self.game.replay().is_over:
            self.move()
        self.game = StoredRound.objects.get(id=self.game.id)

    def deal_the_next_round(self, person):
        self.game = round_at(person.post(f"{self.url}again/").url)

    def rig_for(self, name):
        """So that this round wins them the match, whatever is played."""
        rules, scores = self.game.match.rules, [0] * self.game.match.rules.sides
        scores[rules.side_of(self.game.seat_of(self.game.match.players.get(name=name)))] = 200
        self.game.scores_before = scores
        self.game.save(update_fields=["scores_before"])

    def seat(self, name):
        return Seat(self.game.participations.get(player__name=name))

    def stand_in_for(self, name):
        """They must be the one to move."""
        self.lose_sight_of(name, minutes=5)
        for other in self.people.keys() - {name}:
            self.vote(self.people[other], "stand in")

    def come_back(self, person):
        person.post(f"{self.url}talk/", {"back": 1})

    def try_to_move(self, person):
        return person.post(self.url, move_form(self.game.replay()), headers=HTMX)

    def vote(self, person, matter, answer="ask"):
        form = self.form_for(person, matter) or {"matter": matter, "turn": self.turn}
        return self.send(person, form, answer)

    def form_for(self, person, matter):
        """The fields with which the person's page asks or answers it now, if it has any."""
        fields = self.page(person).select(f"form:has([name=matter][value='{matter}']) input")
        return {field["name"]: field["value"] for field in fields}

    def send(self, person, form, answer):
        return person.post(f"{self.url}vote/", form | {"answer": answer})

    def offered(self, person):
        """The matters that the person's page lets them raise."""
        forms = (button.find_parent("form") for button in self.page(person).select("[value=ask]"))
        return {form.select_one("[name=matter]")["value"] for form in forms}

    def lose_sight_of(self, name, minutes):
        then = timezone.now() - timedelta(minutes=minutes)
        Player.objects.filter(name=name).update(last_seen=then)
        StoredMatch.objects.update(last_moved=then)
