"""Two phones and a desktop end with the same progress, whatever the order, repeats and cuts."""

from random import Random

import pytest

from game.table.models import StoredRound
from tests.game.referee.pages import counts, new_sheet
from tests.lessons import pass_the_quiz
from tests.puzzles import address, banked, best_move, solve, worst_move
from tests.questions import sur_question
from tests.tutorial.phone.doing import (
    answer_one,
    deal,
    inside,
    move,
    on_one_account,
    progress_on,
    sheets_on,
    state_at,
)
from tutorial.puzzles import bank


class Household:
    def __init__(self, seed):
        self.rng, self.devices = Random(seed), on_one_account()
        self.questions, self.held_up = [sur_question() for _ in range(6)], []
        self.answered, self.dealt, self.deleted = set(), set(), set()

    def answer(self, device):
        asked = answer_one(device, self.rng.choice("50"), self.rng.choice(self.questions))
        self.answered.add(asked.id)

    def solve(self, device):
        puzzle = self.rng.choice(bank.easiest_first(banked().theme)[:3])
        solve(device, address(puzzle), self.rng.choice([best_move, worst_move]))

    def pass_a_lesson(self, device):
        pass_the_quiz(device, "the-game")

    def play(self, device):
        with inside(device):
            games = [each.get_absolute_url() for each in StoredRound.objects.order_by("started")]
        if not games or self.rng.random() < 0.1:
            self.dealt.add(game := deal(device))
        elif not state_at(device, game := self.rng.choice(games))[1].is_over:
            move(device, game, self.rng.choice([0, -1]), **self.rng.choice([{}, {}, {"undo": 1}]))

    def keep_score(self, device):
        if not (sheets := sheets_on(device)) or self.rng.random() < 0.2:
            new_sheet(device)
        elif self.rng.random() < 0.2:
            self.deleted.add(sheet := self.rng.choice(sheets))
            device.post(f"{sheet}remove/", {"sure": "on"})
        else:
            page = f"{self.rng.choice(sheets)}{self.rng.choice('112')}/"
            device.post(page, counts({"clubs": self.rng.randrange(7)}))

    def exchange(self, _device):
        """A message or its reply may be lost, and a message may arrive again much later."""
        phone = self.rng.choice(self.devices[1:])
        for _ in range(self.rng.randint(1, 4)):
            if not (message := phone.message(looks=self.rng.random() < 0.5)):
                return
            self.held_up.append((phone, message))
            if self.rng.random() < 0.15:
                return
            reply = phone.deliver(message)
            if self.rng.random() < 0.25:
                return
            phone.call("take_reply", reply)

    def deliver_late(self, _device):
        if self.held_up:
            phone, message = self.rng.choice(self.held_up)
            phone.deliver(message)


@pytest.mark.parametrize("seed", range(3))
def test_all_end_with_the_same_progress(db, seed):
    home = Household(seed)
    desktop, *phones = home.devices
    for phone in phones:
        phone.is_online = False
    acts = [home.answer, home.solve, home.pass_a_lesson, home.play, home.keep_score]
    acts += [home.exchange, home.deliver_late]
    for act in home.rng.choices(acts, [3, 1, 0.3, 7, 4, 8, 2], k=70):
        act(home.rng.choice(home.devices))
    for phone in phones * 2:
        phone.is_online = True
        assert phone.sync()

    on_the_server = progress_on(desktop)
    for phone in phones:
        assert progress_on(phone) == on_the_server
        assert not phone.has_unsent
    assert home.answered <= {each["question_id"] for each in on_the_server["attempts"]}
    assert home.dealt <= {f"/play/{each['id']}/" for each in on_the_server["games"]}
    for phone, message in home.held_up:
        phone.deliver(message)
    assert progress_on(desktop) == on_the_server
