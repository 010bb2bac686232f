"""A circle's people, each with a browser of their own."""

from dataclasses import dataclass

from tests.conftest import new_visitor
from tests.friends import Table, match_at
from tests.game.referee.pages import counts
from tests.pages import soup, words
from tutorial.circles.models import Circle, Member


def won_by(side):
    """A round on a sheet for two sides. The second side has whatever the first has not."""
    return counts({"clubs": 4} if side else {"clubs": 9, "aces": 4, "jacks": 4})


def link_on(page):
    return page.select_one("[data-invite]")["data-invite"].replace("http://testserver", "/en")


def calls_to(person):
    return soup(person.post("/live/circles/calls/", {"language": "en"}))


@dataclass
class Family:
    url: str
    link: str
    #: By name. The first keeps the circle.
    people: dict

    @staticmethod
    def of(*names, listed="", **people):
        """`people` gives the browsers of those who are not new to the site."""
        people = {name: people.get(name) or new_visitor() for name in names}
        keeper = people[names[0]]
        url = keeper.post("/en/circles/new/", {"name": "Family", "own_name": names[0]}).url
        family = Family(url, link_on(soup(keeper.get(url))), people)
        for name in names[1:]:
            family.join(name, people[name])
        if listed:
            keeper.post(f"{url}add/", {"names": listed})
        return family

    def __iter__(self):
        return iter(self.people.values())

    @property
    def keeper(self):
        return next(iter(self))

    @property
    def circle(self):
        return Circle.objects.get(id=self.url.split("/")[-2])

    def member(self, name):
        return self.circle.members.filter(name=name).latest("pk")

    def page_of(self, name):
        return f"{self.url}people/{self.member(name).pk}/"

    def ask(self, name, person=None):
        person = person or new_visitor()
        assert person.post(self.link, {"name": name}).url == self.url
        return person

    def answer(self, name, button="admit"):
        return self.keeper.post(f"{self.url}admit/", {button: self.member(name).pk})

    def join(self, name, person=None):
        self.people[name] = self.ask(name, person)
        self.answer(name)
        return self.people[name]

    def play(self, name, **form):
        return self.people[name].post(f"{self.url}play/", form)

    def table(self, *names):
        (link,) = {self.play(name).url for name in names}
        self.people[names[0]].post(f"{link}arrange/", {"deal": 1})
        return Table(link, {name: self.people[name] for name in names}, match_at(link).rounds.get())

    def beat(self, winner, loser):
        table = self.table(winner, loser)
        self.people[loser].post(f"{table.url}resign/")
        return table

    def together(self, *names, scorer=None, **form):
        players = [self.member(name).pk for name in names]
        return (scorer or self.keeper).post(f"{self.url}together/", {"players": players, **form})

    def sheet(self, *names, **form):
        return self.together(*names, on_a_sheet=1, **form).url

    def standings(self, reader=None):
        """The wins and matches of those who have played, as the page lists them."""
        rows = soup((reader or self.keeper).get(self.url)).select("[data-standings] [data-won]")
        names = {str(each.pk): each.name for each in Member.objects.all()}
        return [
            (names[row["href"].split("/")[-2]], int(row["data-won"]), int(row["data-played"]))
            for row in rows
            if row["data-played"] != "0"
        ]

    def scores_of(self, name):
        rows = soup(self.keeper.get(self.page_of(name))).select("[data-scores] tbody tr")
        return [words(row) for row in rows]
