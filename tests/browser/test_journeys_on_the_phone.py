"""Other modules' journeys, on the phone's copy: the browser restarted, and the network cut.

Those that turn scripts off, or send requests past the page, have no meaning here.
"""

from inspect import signature

import pytest

from tests.browser import test_guided as guided
from tests.browser import test_journeys as journeys
from tests.browser import test_preferences as preferences
from tests.browser import test_puzzles as puzzles
from tests.browser import test_referee as referee
from tests.browser import test_review as review
from tests.puzzles import best_move, worst_move


def journey(test, **values):
    name = "-".join([test.__name__, *(getattr(v, "__name__", str(v)) for v in values.values())])
    return pytest.param(test, values, id=name.removeprefix("test_"))


PUZZLE = puzzles.test_a_small_phone_shows_the_question_and_then_the_verdict
JOURNEYS = [
    journey(journeys.test_reading_a_lesson, script=True),
    journey(journeys.test_stepping_through_the_round_forward_and_back, script=True),
    journey(journeys.test_one_exercise_wrong_and_one_right, script=True),
    journey(journeys.test_a_round_to_its_end_and_again, players=2, script=True),
    journey(journeys.test_a_round_to_its_end_and_again, players=4, script=True),
    journey(guided.test_the_first_hand_from_the_home_page_to_free_play),
    journey(guided.test_a_long_correction_in_large_print_leaves_confirm_on_the_screen),
    journey(PUZZLE, prefix="", choose=worst_move, verdict="wrong"),
    journey(PUZZLE, prefix="/en", choose=best_move, verdict="right"),
    journey(puzzles.test_a_last_deal_is_acted_out_to_its_end),
    journey(puzzles.test_yesterdays_puzzle_leads_to_todays),
    journey(review.test_every_board_shares_one_screen_with_its_verdict, prefix=""),
    journey(review.test_reload_and_back_keep_the_place),
    journey(review.test_a_move_is_retried_twice),
    journey(review.test_the_board_goes_on_from_a_deals_last_card_to_the_next_hand),
    journey(review.test_a_position_is_tapped_in_and_its_moves_are_tried, has_script=True),
    journey(referee.test_a_round_takes_nine_taps_and_back_cannot_overwrite_it, has_script=True),
    journey(referee.test_a_count_fills_in_the_last_share_and_outlives_a_look_at_the_rules),
    journey(referee.test_choosing_partners_keeps_the_names_and_four_names_stay_whole),
    journey(referee.test_switching_cancelling_on_asks_whose_surs_were_left, has_script=True),
    journey(preferences.test_back_from_settings_shows_the_new_theme),
]


@pytest.fixture
def open_page(cut_off_phone):
    def open_page(**options):
        cut_off_phone.start(**options)
        return cut_off_phone.open("/")

    return open_page


@pytest.mark.parametrize(("test", "values"), JOURNEYS)
def test_with_no_network(request, test, values):
    fixtures = signature(test).parameters.keys() - values.keys()
    test(**values, **{name: request.getfixturevalue(name) for name in fixtures})
