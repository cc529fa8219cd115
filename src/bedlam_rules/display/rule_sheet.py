"""What the rule sheet says: only the rules that are on, with figures from the core."""

from collections.abc import Iterator
from itertools import product
from typing import TypeAlias

from bedlam_rules.analysis import count_hands, example_hand, hand_for
from bedlam_rules.core import Level, Outcome, check_level, judge, levels_of, score_hand, whole_deck
from bedlam_rules.display.text_board import jump_list
from bedlam_rules.hosting import phrase_list
from bedlam_rules.theme import Hand, Theme, check_theme_type

Verdict: TypeAlias = tuple[int, Outcome]


def scoring_table(theme: Theme, players: int) -> dict[int, list[Verdict | None]]:
    """Give each number of matches its verdicts: main level, then advanced without a set and with.

    A verdict is ``None`` if the deck has no such hand. The moves of extras are not counted in.
    """
    ends = {theme.pictures[0], theme.pictures[-1]}
    decks = product(range(theme.players.min, players + 1), ends)
    held = {hand[:2] for count, picture in decks for hand in count_hands(theme, count, picture)}
    columns = [(Level.ADVANCED, False), (Level.ADVANCED, True)] * theme.rules.advanced_level
    return {
        matches: [
            judge(theme.rules, Level.MAIN, matches, has_set=False),
            *(
                judge(theme.rules, level, matches, has_set) if (matches, has_set) in held else None
                for level, has_set in columns
            ),
        ]
        for matches in sorted({matches for matches, _ in held})
    }


def move_words(theme: Theme, move: int) -> str:
    """Put a move into the theme's phrases, such as "back 2"."""
    if move == 0:
        return theme.phrase("score_stay")
    return theme.phrase("score_forward" if move > 0 else "score_back", count=abs(move))


def verdict_words(theme: Theme, move: int, outcome: Outcome) -> str:
    """Put a move, and any bonus, into the theme's phrases."""
    words = move_words(theme, move)
    return theme.phrase("score_bonus", move=words) if outcome is Outcome.BONUS else words


def examples(theme: Theme, players: int) -> Iterator[tuple[Hand, str, str]]:
    """Yield hands that this deck can make, each with the square's picture and what it is worth."""
    picture, size = theme.pictures[0], theme.deck.hand
    counts = sorted(range(size + 1), key=lambda matches: abs(matches - 2.1))
    tried = (example_hand(theme, players, picture, matches, has_set=False) for matches in counts)
    plain = next(filter(None, tried), None) or tuple(whole_deck(theme, players)[:size])
    hands: list[tuple[Hand | None, Level]] = [(plain, Level.MAIN)]
    if extras := [extra.name for extra in theme.deck.extras if extra.name not in plain][: size - 1]:
        hands.append(((*plain[: size - len(extras)], *extras), Level.MAIN))
    for outcome in (Outcome.BONUS, Outcome.PENALTY) if theme.rules.advanced_level else ():
        hands.append((hand_for(outcome, theme, players, picture), Level.ADVANCED))
    for hand, level in hands:
        if hand:
            score = score_hand(theme, hand, picture, level=level)
            move = verdict_words(theme, score.move, score.outcome)
            caption = theme.phrase(
                "example", level=getattr(theme.words, level), picture=picture, move=move
            )
            yield hand, picture, caption


def how_to_play(
    theme: Theme, *, level: Level | str | None = None
) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """Give the rule sheet as ``(heading, sentences)`` pairs of plain text, in the theme's phrases.

    With a ``level``, it has only what that level needs. Without one, it has every level.
    """
    check_theme_type(theme)
    levels = levels_of(theme) if level is None else (check_level(level, theme),)
    sections = [
        (theme.phrase("heading_setup"), setting_up(theme)),
        (theme.phrase("heading_swapping"), swapping(theme)),
        (theme.phrase("heading_scoring"), scoring(theme)),
        (theme.phrase("heading_moving"), moving(theme)),
        (theme.phrase("heading_winning"), winning(theme)),
    ]
    if Level.ADVANCED in levels:
        sections.append((theme.words.advanced, advanced(theme)))
    return tuple((heading, tuple(sentences)) for heading, sentences in sections)


def setting_up(theme: Theme) -> Iterator[str]:
    """Clauses 1 and 7.1."""
    yield theme.phrase("rule_deck", count=theme.deck.hand)
    yield theme.phrase("rule_lane")


def swapping(theme: Theme) -> Iterator[str]:
    """Clauses 2 and 7.4."""
    yield theme.phrase("rule_timer", count=theme.timer.seconds)
    yield theme.phrase("rule_call")
    if theme.rules.swap_limit:
        yield theme.phrase("rule_swap_limit", count=theme.rules.swap_limit)
    if theme.rules.alike:
        yield theme.phrase("rule_alike")
        if theme.deck.extras:
            yield theme.phrase("rule_alike_extras", cards=_extras(theme))


def scoring(theme: Theme) -> Iterator[str]:
    """Clause 3 at the main level, 7.2 and 7.3."""
    yield theme.phrase("rule_matches")
    yield theme.phrase("rule_moves" if theme.rules.moves else "rule_one_each")
    for extra in theme.deck.extras:
        if extra.wild:
            yield theme.phrase("rule_wild", card=extra.name)
        if extra.move:
            name = "rule_extra_forward" if extra.move > 0 else "rule_extra_back"
            yield theme.phrase(name, card=extra.name, count=abs(extra.move))
        elif not extra.wild:
            yield theme.phrase("rule_extra_blank", card=extra.name)


def advanced(theme: Theme) -> Iterator[str]:
    """The rest of clause 3, and clause 5."""
    rules = theme.rules
    yield theme.phrase("rule_advanced")
    yield theme.phrase("rule_match_cap", count=rules.match_cap)
    yield theme.phrase("rule_exact_set" if rules.exact_set else "rule_set", count=rules.set_size)
    if theme.deck.extras:
        yield theme.phrase("rule_set_extras", cards=_extras(theme))
    yield theme.phrase("rule_bonus", count=rules.bonus_needs)
    yield theme.phrase("rule_bonus_use", count=rules.bonus)
    if not rules.push_finishers:
        yield theme.phrase("rule_protected")
    yield theme.phrase("rule_twist", count=rules.penalty)
    if not rules.penalty_without_match:
        yield theme.phrase("rule_twist_spared")


def moving(theme: Theme) -> Iterator[str]:
    """Clauses 4, 6.4, 7.6 and 7.7."""
    rules = theme.rules
    yield theme.phrase("rule_crown")
    yield theme.phrase("rule_carry_over" if rules.carry_over else "rule_halt")
    if (
        rules.advanced_level
        or theme.board.jumps
        or min([0, *rules.moves, *(it.move for it in theme.deck.extras)])
        or rules.overshoot == "bounces"
    ):
        yield theme.phrase("rule_keep_crown" if rules.keep_crown else "rule_lose_crown")
    if theme.board.jumps:
        yield theme.phrase("rule_jumps", jumps=jump_list(theme, "\u200e\u2192\u200e"))
    yield theme.phrase("rule_redeal" if rules.redeal else "rule_keep_cards")


def winning(theme: Theme) -> Iterator[str]:
    """Clauses 6, 7.5 and 7.8."""
    rules = theme.rules
    yield theme.phrase("rule_win")
    if rules.overshoot != "wins":
        yield theme.phrase(f"rule_{rules.overshoot}")
    yield theme.phrase(f"rule_ties_{rules.ties}")
    if rules.turn_limit:
        yield theme.phrase("rule_turn_limit", turn=rules.turn_limit)


def _extras(theme: Theme) -> str:
    return phrase_list(theme, (extra.name for extra in theme.deck.extras))
