"""The hands that the printed rule sheet shows as examples."""

from collections.abc import Iterator

from bedlam_rules.analysis import example_hand, hand_for
from bedlam_rules.core import Level, Outcome, score_hand, whole_deck
from bedlam_rules.display.verdicts import verdict_words
from bedlam_rules.theme import Hand, Theme

_CLEAREST_MATCHES = (2, 3, 1)  # a few are easier to see than none or many


def examples(theme: Theme, players: int) -> Iterator[tuple[Hand, str, str]]:
    """Yield hands that this deck can make, each with the square's picture and what it is worth."""
    picture = theme.pictures[0]
    for hand, level in _example_hands(theme, players, picture):
        score = score_hand(theme, hand, picture, level=level)
        name = "example" if theme.rules.advanced_level else "example_one_level"
        move = verdict_words(theme, score.move, score.outcome)
        level_name = getattr(theme.words, level)
        yield hand, picture, theme.phrase(name, level=level_name, picture=picture, move=move)


def _example_hands(theme: Theme, players: int, picture: str) -> Iterator[tuple[Hand, Level]]:
    """A plain hand, one with the extras, one that wins a bonus and one that the twist catches."""
    size = theme.deck.hand
    counts = [*_CLEAREST_MATCHES, *range(size + 1)]
    tried = (example_hand(theme, players, picture, matches, has_set=False) for matches in counts)
    plain = next(filter(None, tried), None) or tuple(whole_deck(theme, players)[:size])
    yield plain, Level.MAIN
    if extras := [extra.name for extra in theme.deck.extras if extra.name not in plain][: size - 1]:
        yield (*plain[: size - len(extras)], *extras), Level.MAIN
    if theme.rules.advanced_level:
        for outcome in (Outcome.BONUS, Outcome.PENALTY):
            if hand := hand_for(outcome, theme, players, picture):
                yield hand, Level.ADVANCED
