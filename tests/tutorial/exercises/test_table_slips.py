from game.rules import Card, Cards
from tutorial.exercises.kinds.capture import Capture
from tutorial.exercises.models import Attempt, Standing
from tutorial.exercises.progress.table_slips import keep_slip
from tutorial.learners.models import Learner


def test_a_refused_pick_comes_back_once_and_costs_nothing(db):
    learner, table = Learner.objects.create().pk, Cards.parse("6H 5C 8S")
    task = Capture(tuple(table), Card.parse("3D"))
    for _ in range(2):
        keep_slip(learner, task, task.check(Cards.parse("6H 5C")))
    (missed,) = Attempt.objects.missed_by(learner)
    standing = Standing.objects.of(learner)
    assert Cards.of(missed.question.task.table) == table
    assert list(standing.skill("capture").suspected) == ["own-card"]
    assert (standing.answered, standing.skill("capture").answered) == (0, 0)
