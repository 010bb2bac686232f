"""A seat may change hands between the last yes to a rematch and its deal."""

import pytest

from game.friends.private_links import carry
from game.table import dealing
from game.table.models import Player, StoredMatch
from tests.friends import Table
from tutorial.learners.models import Learner
from tutorial.learners.personal_data import erase, merge_guest


@pytest.fixture
def table(db):
    table = Table.of(2)
    sara, _ali = table
    sara.post(f"{table.url}resign/", {"sure": "on"})
    table.vote(sara, "rematch")
    return table


def agree_while(table, monkeypatch, change):
    """`change` comes while the bots would think."""
    think = dealing.after_bots

    def thinking(*arguments):
        change()
        return think(*arguments)

    monkeypatch.setattr(dealing, "after_bots", thinking)
    return table.vote(table.people["علی"], "rematch", "agree")


@pytest.mark.parametrize("name", ["Sara", "علی"])
@pytest.mark.parametrize("move", [carry, lambda seat, to: merge_guest(seat.learner_id, to)])
def test_the_rematch_seats_whoever_has_the_seat_by_then(table, monkeypatch, name, move):
    seat, newcomer = Player.objects.get(name=name), Learner.objects.create(name_key="new").pk
    assert agree_while(table, monkeypatch, lambda: move(seat, newcomer)).status_code == 302
    holders = Player.objects.filter(name=name).values_list("learner", flat=True)
    assert list(holders) == [newcomer, newcomer]


def test_there_is_no_rematch_with_someone_who_has_just_deleted_their_data(table, monkeypatch):
    sara = Player.objects.get(name="Sara").learner_id
    refused = agree_while(table, monkeypatch, lambda: erase(sara))
    assert (refused.status_code, "That request is over" in refused.text) == (409, True)
    assert StoredMatch.objects.count() == 1
