import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fuzz.targets import TARGETS

PIECES = st.text(max_size=3) | st.text("0123456789-:+ \nAJSHD۵و\u200c", max_size=4)


@pytest.mark.parametrize("target", TARGETS, ids=lambda target: target.__name__)
@settings(max_examples=200)
@given(data=st.data())
def test_a_parser_reads_or_refuses_any_mutation_of_a_good_input(target, data):
    text = data.draw(st.sampled_from(TARGETS[target]))
    for _ in range(data.draw(st.integers(0, 3))):
        start = data.draw(st.integers(0, len(text)))
        text = text[:start] + data.draw(PIECES) + text[start + data.draw(st.integers(0, 4)) :]
    target(text)
