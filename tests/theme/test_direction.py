import pytest

from bedlam_rules.theme.phrases import is_right_to_left


@pytest.mark.parametrize(
    ("text", "expected"), [("Joker", False), ("Żaba", False), ("1 קוף", True), ("قرد", True)]
)
def test_text_is_right_to_left_if_any_letter_is(text, expected):
    assert is_right_to_left(text) is expected
