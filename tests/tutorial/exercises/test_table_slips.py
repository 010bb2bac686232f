from game.rules import Cards, Move
from tutorial.exercises.models import Attempt, Standing
from tutorial.exercises.progress.table_slips import keep_refused_pick
from tutorial.learners.models import Learner


def test_a_refused_pick_comes_back_once_and_costs_nothing(db):
    learner, table = Learner.objects.create().pk, Cards.parse("6H 5C 8S")
    assert keep_refused_pick(learner, table, Move.parse("3D:8S")) == ()
    assert not Attempt.objects.exists()
    for _ in range(2):
        (slip,) = keep_refused_pick(learner, table, Move.parse("3D:6H+5C"))
    (missed,) = Attempt.objects.missed_by(learner)
    standing = Standing.objects.of(learner)
    assert Cards.of(missed.question.task.table) == table
    assert list(standing.skill("capture").suspected) == [slip.slug] == ["own-card"]
    assert (standing.answered, standing.skill("capture").answered) == (0, 0)
