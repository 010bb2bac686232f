"""Loading the file from "Download my data"."""

import json
from copy import deepcopy
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from game.referee.models import ScoreSheet
from game.serving import limits
from game.table.models import Participation, StoredMatch, StoredRound
from tests.accounts import delete_everything, score_of, sign_in, sign_up
from tests.friends import Table
from tests.game.referee.pages import counts
from tests.games import move_form, play_again, play_out, round_at, start_game
from tests.guided import slip_with_real_cards
from tests.lessons import pass_the_quiz
from tests.operations.live import includes
from tests.pages import downloaded, soup, texts
from tests.puzzles import meet_puzzles, solve, worst_move
from tests.questions import answer, sur_question
from tutorial.exercises.models import Run, Standing
from tutorial.learners import loading
from tutorial.learners.models import Learner

STORED = Path(__file__).parents[2] / "stored"
RELEASED = ("site-1.json", "export-2-member.json", "export-2-guest.json")
PAGES = (
    "/",
    "/play/",
    "/play/games/",
    "/progress/",
    "/exercises/mistakes/",
    "/puzzles/",
    "/referee/",
)


def load(client, file, whose="-"):
    content = file if isinstance(file, bytes) else json.dumps(file).encode()
    form = {"whose": whose, "file": SimpleUploadedFile("chaharbarg.json", content)}
    return client.post("/en/account/", form, follow=True)


def left_out(reply):
    return texts(soup(reply), "section[role=alert] li")


def told(reply):
    return " ".join(texts(soup(reply), ".message"))


def released(name):
    return json.loads((STORED / name).read_text(encoding="utf-8"))


def without(names, data):
    if isinstance(data, dict):
        return {name: without(names, value) for name, value in data.items() if name not in names}
    return [without(names, each) for each in data] if isinstance(data, list) else data


def opens_everything(client):
    games = [each.round.get_absolute_url() for each in Participation.objects.all()]
    links = [each["href"] for each in soup(client.get("/exercises/mistakes/")).select(".rows a")]
    for address in (*PAGES, *games, *links, "/puzzles/own/", "/lessons/sur/quiz/", "/today/"):
        assert client.get(address, follow=True).status_code == 200, address


@pytest.fixture
def player(visitor):
    """Has done some of everything that a file brings back."""
    for typed in "5505":
        answer(visitor, sur_question(), typed)
    pass_the_quiz(visitor, "the-game")
    pass_the_quiz(visitor, "sur")
    visitor.post("/exercises/test/")
    match = start_game(visitor, rules="home", level="casual")
    play_out(visitor, match)
    second = play_again(visitor, match)
    visitor.post(second.get_absolute_url(), move_form(second.replay()))
    visitor.post(f"{start_game(visitor, players=3).get_absolute_url()}resign/")
    passed_round = round_at(visitor.post("/play/one-phone/", {"players": 2, "rules": "online"}).url)
    visitor.post(passed_round.get_absolute_url(), move_form(passed_round.replay()))
    slip_with_real_cards(visitor)
    meet_puzzles(visitor, Learner.objects.get().pk)
    solve(visitor, choose=worst_move)
    solve(visitor, "/puzzles/own/")
    visitor.post(visitor.post("/referee/match/").url + "1/", counts({"clubs": 5}))
    return visitor


def test_what_was_deleted_comes_back_whole_and_a_second_load_changes_nothing(player):
    file = downloaded(player)
    delete_everything(player)
    reply = load(player, file)
    assert ("Games (4)" in told(reply), left_out(reply)) == (True, [])
    after = downloaded(player)
    assert without({"learner", "origin", "round_origin"}, after) == without(
        {"learner", "origin", "round_origin"}, file
    )
    assert "holds nothing that you do not have" in told(load(player, file))
    assert downloaded(player) == after
    opens_everything(player)


def test_ones_own_file_holds_nothing_new(player):
    file = downloaded(player)
    assert "holds nothing that you do not have" in told(load(player, file))
    assert downloaded(player) == file


def test_anothers_file_gives_a_copy_and_leaves_them_theirs(player, stranger):
    file = downloaded(player)
    assert left_out(load(stranger, file)) == []
    assert downloaded(player) == file
    copy = downloaded(stranger)
    assert {game["id"] for game in copy["games"]}.isdisjoint(game["id"] for game in file["games"])
    own = {"learner", "origin", "round_origin", "id", "match"}
    assert without(own, copy) == without(own, file)
    assert "holds nothing" in told(load(stranger, file))
    assert "holds nothing" in told(load(player, copy))


def test_a_copy_that_meets_its_original_at_a_sign_in_counts_once(player, stranger):
    sign_up(player)
    file = downloaded(player)
    load(stranger, file)
    sign_in(stranger)
    assert downloaded(stranger) == file


def test_an_original_that_meets_its_copy_at_a_sign_in_keeps_its_links(player, stranger):
    links = [each.get_absolute_url() for each in (Run.objects.get(), ScoreSheet.objects.get())]
    load(stranger, downloaded(player))
    sign_up(stranger)
    sign_in(player)
    assert [player.get(link).status_code for link in links] == [200, 200]


def test_a_slip_with_real_cards_follows_a_copy_of_its_round(visitor, stranger):
    slip_with_real_cards(visitor)
    load(stranger, downloaded(visitor))
    assert "missed a capture" in stranger.get("/en/play/real/", follow=True).text


@pytest.mark.parametrize("microsecond", [0, 400, 1400, 999_999])
def test_a_time_is_written_the_same_before_and_after_a_load(visitor, stranger, microsecond):
    start_game(visitor)
    StoredRound.objects.update(started=datetime(2025, 5, 5, 5, 5, 5, microsecond, UTC))
    file = downloaded(visitor)
    load(stranger, file)
    assert downloaded(stranger)["games"][0]["started"] == file["games"][0]["started"]


def test_a_game_from_the_future_was_played_by_now(visitor):
    file = released("export-2-guest.json")
    file["games"][0]["started"] = "2999-05-05T00:00:00Z"
    load(visitor, file)
    assert not StoredRound.objects.filter(started__gt=timezone.now()).exists()


def test_what_a_file_cannot_bring_back_is_said(visitor):
    said = told(load(visitor, released("export-2-member.json")))
    assert ("cannot be played on" in said, "which games were resigned" in said) == (True, True)


def test_an_unfinished_round_goes_on_and_shows_nothing_of_the_originals_deck(visitor, stranger):
    game = start_game(visitor)
    visitor.post(game.get_absolute_url(), move_form(game.replay()))
    load(stranger, downloaded(visitor))
    copy = StoredRound.objects.exclude(pk=game.pk).get()
    assert copy.replay().view(0) == game.replay().view(0)
    assert copy.replay().stock != game.replay().stock
    play_out(stranger, copy)
    load(visitor, downloaded(stranger))
    (finished,) = downloaded(visitor)["games"]
    assert (finished["id"], len(finished["moves"])) == (str(game.id), 48)


def test_a_round_that_went_on_in_two_places_is_kept_twice_and_no_more(visitor, stranger):
    game = start_game(visitor)
    load(stranger, downloaded(visitor))
    copy = StoredRound.objects.exclude(pk=game.pk).get()
    for client, each, choice in ((visitor, game, 0), (stranger, copy, -1)):
        state = each.replay()
        client.post(each.get_absolute_url(), move_form(state, state.legal_moves()[choice]))
    for _ in range(2):
        load(visitor, downloaded(stranger))
        assert len(downloaded(visitor)["games"]) == 2


def test_a_friends_match_comes_back_ended_and_gives_no_seat_at_the_real_one(stranger):
    table = Table.of(2)
    table.move(3)
    sara, _ali = table
    file = downloaded(sara)
    load(stranger, file)
    assert stranger.get(table.url).status_code == 403
    copy = StoredMatch.objects.get(origin=table.game.match_id)
    assert copy.ending == StoredMatch.Ending.ABANDONED
    assert stranger.get(copy.rounds.get().get_absolute_url()).status_code == 200
    assert "holds nothing" in told(load(sara, file))
    table.play_out()


@pytest.mark.parametrize("name", RELEASED)
def test_the_files_of_both_releases_load_whole(visitor, name):
    then = released(name)
    assert left_out(load(visitor, then)) == []
    now = downloaded(visitor)
    for kept in ("score", "streak", "best_streak", "lessons", "score_sheets"):
        assert now[kept] == then[kept], kept
    for section in ("attempts", "runs", "games", "quizzes", "puzzle_attempts", "own_positions"):
        assert includes(now[section], then.get(section, [])), section
    assert "holds nothing" in told(load(visitor, then))
    opens_everything(visitor)


def forge_an_answer(file):
    next(each for each in file["attempts"] if each["answer"] and not each["right"])["right"] = True


def forge_a_puzzle(file):
    file["puzzle_attempts"][1]["right"] = True


def forge_a_move(file):
    file["games"][0]["moves"][2] = "7S:JD"


def forge_a_count(file):
    file["score_sheets"][0]["rounds"][0][0]["aces"] = 3


def forge_a_run(file):
    file["runs"][0]["right"] = 1


@pytest.mark.parametrize(
    ("forge", "section", "named"),
    [
        (forge_an_answer, "attempts", "marked as right, but its answer is wrong"),
        (forge_a_puzzle, "puzzle_attempts", "Puzzles, number 2 (3 January): It is marked as right"),
        (
            forge_a_move,
            "games",
            "Games, number 1 (3 January): Move 3 of this record is against the rules",
        ),
        (forge_a_count, "score_sheets", "1 (3 January): Round 1 does not add up"),
        (forge_a_run, "runs", "1 (3 January): Its result does not agree"),
    ],
)
def test_what_is_impossible_is_named_and_the_rest_is_kept(visitor, forge, section, named):
    file = released("export-2-member.json")
    forge(file)
    (refusal,) = left_out(load(visitor, file))
    assert named in refusal
    assert len(downloaded(visitor)[section]) == len(file[section]) - 1
    assert score_of(visitor) == 100


def test_totals_in_a_file_are_not_believed(visitor):
    file = released("export-2-guest.json")
    file |= {"score": 9999, "streak": 500, "best_streak": 500}
    file["attempts"][0]["points"], file["skills"]["score"]["steps"] = 999, 14
    file["puzzle_attempts"][0]["puzzle_rating"] = file["puzzle_attempts"][1]["rating"] = 3000
    load(visitor, file)
    standing = Standing.objects.get()
    assert (standing.score, standing.best_streak, standing.skill("score").steps) == (10, 1, 1)
    assert round(downloaded(visitor)["puzzle_attempts"][1]["rating"]) == 1597


def test_loading_again_does_not_undo_a_later_miss(visitor):
    answer(visitor, sur_question(), "5")
    file = downloaded(visitor)
    answer(visitor, sur_question(), "0")
    load(visitor, file)
    assert (Standing.objects.get().streak, Standing.objects.get().skill("sur").steps) == (0, 0)


def places_in(data):
    keys = list(data) if isinstance(data, dict) else range(len(data))
    for key in keys:
        yield data, key
        if isinstance(data[key], dict | list) and key not in ("reviews", "choices", "moves"):
            yield from places_in(data[key])


@pytest.mark.parametrize("seed", range(6))
def test_damage_anywhere_is_refused_or_harmless(player, monkeypatch, seed):
    monkeypatch.setattr(limits, "FILES", limits.Rate("files", 1000))
    rng, whole = Random(seed), downloaded(player)
    junk = [None, True, -1, 3, 10**30, 0.5, "", "x", "a\0", "\ud800", "KS", [], [[]], {}, {"a": 1}]
    for _ in range(4):
        delete_everything(player)
        file = deepcopy(whole)
        for holder, key in rng.sample(list(places_in(file)), 12):
            holder[key] = deepcopy(rng.choice(junk))
        assert load(player, file).status_code in (200, 422)
        opens_everything(player)
        downloaded(player)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_saved_again_loads_alike(visitor, encoding):
    text = json.dumps(released("export-2-guest.json"), ensure_ascii=False, indent=2)
    reply = load(visitor, text.replace("\n", "\r\n").encode(encoding))
    assert ("Added from the file" in told(reply), left_out(reply)) == (True, [])


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"", "is empty"),
        (b"[1]", "is not the one from"),
        (b"\xff\xd8 a photograph", "is not the one from"),
        (b"[" * 100_000, "is not the one from"),
        ((STORED / "export-2-guest.json").read_bytes()[:4000], "is not the one from"),
        (b'{"format": 1, "learner": null, "games": 3}', "is not the one from"),
        (b'{"format": 2, "learner": null}', "newer version"),
    ],
    ids=range(7),
)
def test_another_file_is_refused_with_its_cause_and_stores_nothing(visitor, content, why):
    reply = load(visitor, content)
    assert (reply.status_code, why in told(reply)) == (422, True)
    assert not Learner.objects.exists()


def test_the_limit_on_size_is_named(visitor):
    padded = (STORED / "export-2-guest.json").read_bytes().ljust(300_000)
    assert "Added from the file" in told(load(visitor, padded))
    reply = load(visitor, padded.ljust(31 * 2**20))
    assert (reply.status_code, "larger than 30 MB" in reply.text) == (413, True)


def test_what_there_is_no_room_for_is_named_and_the_rest_is_kept(visitor, monkeypatch):
    monkeypatch.setattr(limits, "MOST_GAMES", 2)
    monkeypatch.setattr(limits, "MOST_SCORE_SHEETS", 0)
    *games, sheet = left_out(load(visitor, released("export-2-member.json")))
    assert ("as many games" in games[0], "too many score sheets" in sheet) == (True, True)
    assert (len(downloaded(visitor)["games"]), score_of(visitor)) == (2, 100)


def test_files_that_cannot_be_read_count_against_the_limit_too(visitor):
    statuses = [load(visitor, b"[]").status_code for _ in range(limits.FILES.most + 1)]
    assert statuses[-2:] == [422, 429]


def test_a_page_that_is_older_than_a_sign_in_loads_nothing(visitor):
    sign_up(visitor)
    reply = load(visitor, released("export-2-guest.json"), whose="-")
    assert (reply.status_code, score_of(visitor)) == (409, 0)


def test_what_there_was_no_time_to_check_comes_with_the_next_load(visitor, monkeypatch):
    file, ticks = released("export-2-member.json"), iter(range(0, 10**6, 5))
    monkeypatch.setattr(loading, "monotonic", lambda: next(ticks))
    first = left_out(load(visitor, file))
    assert first == ["There was no time to check it all. Load it again for the rest."]
    assert any(left_out(load(visitor, file)) == [] for _ in range(15))
    now = downloaded(visitor)
    assert [len(now[each]) for each in ("attempts", "games")] == [11, 4]
    assert now["score"] == 100
