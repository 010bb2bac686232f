"""No model that holds a learner's data is missed. They are found from the app registry."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.review.models import KeptResults
from tests.accounts import delete_everything, sign_in, sign_up
from tests.circles import Family, won_by
from tests.friends import invite, match_at
from tests.game.referee.pages import counts
from tests.games import move_form, seat_in, start_game
from tests.guided import slip_with_real_cards
from tests.lessons import mark_as_read
from tests.pages import downloaded
from tests.phones import Phone
from tests.puzzles import meet_puzzles
from tests.questions import answer, sur_question
from tutorial.learners import personal_data
from tutorial.learners.models import Learner
from tutorial.site.backups import stored_models


def personal_models():
    """Foreign keys are followed both ways: a match points at nobody, but its players do."""
    links = [
        {model, field.related_model}
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.concrete_fields
        if field.is_relation and not model._meta.proxy
    ]
    found = {Learner}
    while reached := set().union(*(link for link in links if link & found)) - found:
        found |= reached
    return found


def row_counts():
    return {model._meta.label: model._base_manager.count() for model in personal_models()}


def models_with_rows():
    return {label for label, count in row_counts().items() if count}


@pytest.fixture
def guest(visitor):
    """Has a row in every personal model."""
    answer(visitor, sur_question(), "5")
    mark_as_read(visitor, "sur")
    visitor.post("/lessons/sur/quiz/", {"seed": "a", "sitting": 0, "afresh": 1})
    visitor.post("/exercises/test/")
    invite(visitor)
    link = invite(visitor)
    visitor.post(f"{link}arrange/", {"deal": 1})
    by_link = match_at(link).rounds.get()
    visitor.post(f"{by_link.get_absolute_url()}talk/", {"phrase": "hello"})
    # A lone person's vote carries at once and is gone.
    host = by_link.match.players.get(first_seat=0)
    by_link.votes.create(turn=0, player=host, matter="end", agrees=False)
    game = start_game(visitor)
    visitor.post(game.get_absolute_url(), move_form(game.replay()))
    KeptResults.objects.create(part=seat_in(game).part, version="0", data={})
    slip_with_real_cards(visitor)
    meet_puzzles(visitor, host.learner_id)
    visitor.post(visitor.post("/referee/match/").url + "1/", counts({"clubs": 5}))
    family = Family.of("Sara", listed="Ali", Sara=visitor)
    visitor.post(f"{family.sheet('Sara', 'Ali')}1/", won_by(0))
    visitor.post("/evenings/", {"names": "Sara, Ali, Mina"})
    Phone(visitor)
    assert models_with_rows() == set(row_counts()), "make this guest use the new model"
    return visitor


def test_merging_hands_every_row_to_the_account(guest, stranger):
    counts, data = row_counts(), downloaded(guest)
    sign_up(stranger)
    sign_in(guest)
    assert row_counts() == counts
    assert downloaded(stranger) | {"learner": None} == data | {"learner": None}
    delete_everything(stranger)
    assert models_with_rows() == set()


def test_the_export_reads_every_model(guest):
    learner = Learner.objects.get().pk
    with CaptureQueriesContext(connection) as queries:
        list(personal_data.export(learner))
    read = " ".join(query["sql"] for query in queries)
    assert {
        model for model in personal_models() if f'"{model._meta.db_table}"' not in read
    } == set()


def test_deleting_leaves_no_row(guest):
    delete_everything(guest)
    assert models_with_rows() == set()


def test_pruning_leaves_no_row_of_an_idle_guest_and_spares_accounts(guest, stranger):
    sign_up(stranger)
    today = timezone.localdate()
    assert personal_data.erase_guests_idle_since(today) == 0
    assert personal_data.erase_guests_idle_since(today + timedelta(days=1)) == 1
    assert (models_with_rows(), Learner.objects.get().name) == ({"learners.Learner"}, "علی")


def test_a_backup_copies_every_model():
    assert personal_models() <= set(stored_models())
