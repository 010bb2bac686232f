"""Another sign-in may open or forget a rate's window between any two queries of ours."""

from datetime import timedelta
from itertools import count, product

import pytest
from django.db import connection
from django.utils import timezone

from game.serving.limits import Rate
from game.serving.models import Usage

RATE = Rate("guesses", 5)


def open_a_window():
    ends = timezone.now() + timedelta(minutes=1)
    Usage.objects.bulk_create([Usage(RATE._key("ali"), 1, ends)], ignore_conflicts=True)


@pytest.mark.django_db
def test_nobody_within_the_limit_is_refused_or_meets_a_fault():
    for opens_at, forgets_at in product(range(9), repeat=2):
        RATE.forget("ali")
        numbers, others = (
            count(),
            [(opens_at, open_a_window), (forgets_at, lambda: RATE.forget("ali"))],
        )

        def interrupted(execute, *query, numbers=numbers, others=others):
            wrappers, connection.execute_wrappers = connection.execute_wrappers, []
            number = next(numbers)
            for at, other in others:
                if at == number and "SAVEPOINT" not in query[0]:
                    other()
            connection.execute_wrappers = wrappers
            return execute(*query)

        with connection.execute_wrapper(interrupted):
            assert RATE.allows("ali"), (opens_at, forgets_at)
