"""Which phrases a translator is asked for."""

from unittest.mock import patch

import pytest
from hypothesis import given, settings

from bedlam_rules import Phase, Theme
from bedlam_rules.display import box, explain, text
from bedlam_rules.hosting import describe, replay
from bedlam_rules.testing import games, themes
from bedlam_rules.theme_files.languages import phrases_shown_by


@pytest.mark.slow
@settings(max_examples=60)
@given(games(theme=themes(house_rules=True)))
def test_every_phrase_that_a_box_or_a_game_uses_is_one_that_the_theme_is_said_to_show(record):
    theme = record.start.theme
    with patch.object(Theme, "phrase", autospec=True, side_effect=Theme.phrase) as phrase:
        box(theme, players=theme.players.min)
        for state, events in replay(record):
            for event in events:
                describe(event, theme)
            if state.phase is not Phase.SWAPPING:
                text(state)
                for seat in range(state.players):
                    explain(state, seat)
    assert {call.args[1] for call in phrase.call_args_list} <= phrases_shown_by(theme)
