"""The themes on which other tests try each key are what they claim to be."""

import pytest

from bedlam_rules import deal
from bedlam_rules.theme.keys import KEYS, Key
from bedlam_rules.theme.theme import settings_of
from bedlam_rules.theme.values import Positive
from tests.play_keys import PLAY_KEYS, PLAYERS, themes_for, values_of


@pytest.mark.parametrize("key", PLAY_KEYS)
def test_the_themes_for_a_key_differ_in_that_key_alone(key):
    usual, *others = map(settings_of, themes_for(key))
    assert others
    for other in others:
        different = {name for name in KEYS if usual.get(name) != other.get(name)}
        assert different - {"format"} == {key}
    assert all(deal(theme, PLAYERS, seed=1).players == PLAYERS for theme in themes_for(key))


def test_a_key_of_a_type_with_no_obvious_values_asks_for_some(monkeypatch):
    monkeypatch.setitem(KEYS, "rules.luck", Key("rules.luck", Positive(1), 0.5, ""))
    with pytest.raises(pytest.fail.Exception, match=r"rules\.luck\. List some in _VALUES"):
        values_of("rules.luck")
