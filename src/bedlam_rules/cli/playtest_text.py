"""What ``playtest`` found, as text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bedlam_rules.base import counted, listed
from bedlam_rules.core import Level
from bedlam_rules.design import NamedSetting, PlayedGame, Playtest
from bedlam_rules.display import table
from bedlam_rules.theme import isolated

_FEW_GAMES = 3


def playtest_lines(found: Playtest, games: Sequence[PlayedGame]) -> list[str]:
    """Name the nearest bots, set the people's figures beside theirs, and say what to trust."""
    best = found.settings[0]
    columns = ["matches", "swaps"]
    if any(it.level is Level.ADVANCED for it in games):
        columns += ["bonuses", "twists"]
    return [
        f"{isolated(games[0].theme.name)}: {counted(found.games, 'game')}, "
        f"with {counted(found.scored_turns, 'scored turn')} in all.",
        f"These people play most like {_options(best)}.",
        *_others(found),
        "",
        "Each figure is the average for one player in one turn.",
        "In brackets: the same figure for the bots that play most like them.",
        "",
        *table(_rows(found, columns)),
        "",
        f"The usual bots are what simulate and tune assume: {_options(found.usual)}.",
        *_lengths(found),
        "",
        *_trust(found),
    ]


def _options(setting: NamedSetting) -> str:
    return f"--bots {','.join(setting.bots)} --chances {setting.chances}"


def _others(found: Playtest) -> Iterator[str]:
    if not found.fits:
        yield "No bot plays much like them, so take even that as a rough guide."
    if len(found.settings) > 1:
        by_bot = defaultdict[str, list[int]](list)
        for setting in found.settings:
            by_bot[setting.bots[0]].append(setting.chances)
        yield "These records cannot tell the following apart:"
        for bot, chances in by_bot.items():
            yield f"  {bot}, with {_span(chances)}"
    if found.other_seats:
        yield f"The other seats played like {_options(found.other_seats)}, which is allowed for."


def _span(chances: Sequence[int]) -> str:
    most = counted(max(chances), "chance")
    return most if len(chances) == 1 else f"{min(chances)} to {most}"


def _rows(found: Playtest, names: Sequence[str]) -> list[list[str]]:
    who = {f"seat {seat}": figures for seat, figures in found.seats.items()}
    if len(who) > 1:
        who["all of them"] = found.people
    rows = [["", "turns", *names]]
    for label, it in who.items():
        cells = (f"{it.played[name]:.2f} ({it.predicted[name]:.2f})" for name in names)
        rows.append([label, f"{it.turns:,}", *cells])
    rows.append(["usual bots", "", *(f"{found.usual_figures[name]:.2f}" for name in names)])
    return rows


def _lengths(found: Playtest) -> Iterator[str]:
    if found.turns is None:
        yield "No game was played to its end."
    elif found.finished == 1:
        yield f"The finished game took {counted(round(found.turns), 'turn')}."
    else:
        yield f"The {found.finished:,} finished games took {found.turns:.1f} turns on average."
    yield f"The nearest bots {_take(found.settings[0])}, and the usual bots {_take(found.usual)}."


def _take(setting: NamedSetting) -> str:
    return "never finish" if setting.turns is None else f"take {setting.turns:.1f} turns"


def _trust(found: Playtest) -> Iterator[str]:
    luck = listed(f"{name} by {found.luck[name]:.2f}" for name in ("matches", "swaps"))
    yield f"Luck alone could have moved the people's {luck}."
    lengths = [it.turns for it in found.settings if it.turns]
    if lengths and f"{min(lengths):.1f}" != f"{max(lengths):.1f}":
        yield (
            f"The settings that fit give games of {min(lengths):.1f} to "
            f"{max(lengths):.1f} turns. More records would narrow that."
        )
    if found.games < _FEW_GAMES:
        yield f"People play differently once they know a game, so record {_FEW_GAMES} or more."
    if len(found.seats) == 1:
        yield "One seat shows one person's habits. Other people may play quite differently."
