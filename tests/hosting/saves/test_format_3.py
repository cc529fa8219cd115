"""Saves whose theme has something that release 1.1.0 cannot read."""

import pytest

from bedlam_rules import deal
from bedlam_rules.hosting import Record, SaveError, from_data, to_data, view
from tests.builders import BEDLAM

CALLED = "$who offers $count cards."


@pytest.mark.parametrize("make", [lambda it: it, lambda it: view(it, 0), lambda it: Record(it, [])])
@pytest.mark.parametrize(
    ("keys", "lowest"),
    [
        ({"colours": {"Clown": "#112233"}}, 3),
        ({"phrases": {"why_no_match": "Not one $picture."}}, 3),
        ({"phrases": {"called": {"xx12-14": "$who: $count", "other": CALLED}}}, 3),
        ({"phrases": {"called": {"x2-4": "$who: $count", "other": CALLED}}}, 2),
    ],
)
def test_the_lowest_format_is_written_and_a_lower_one_is_refused(keys, lowest, make):
    value = make(deal(BEDLAM.replace(**keys), 2, seed=1))
    data = to_data(value)
    assert (data["format"], from_data(data, type(value))) == (lowest, value)
    with pytest.raises(SaveError) as caught:
        from_data(data | {"format": lowest - 1}, type(value))
    message = f"format: is {lowest - 1}, but the theme has keys of format {lowest}"
    assert str(caught.value) == message
