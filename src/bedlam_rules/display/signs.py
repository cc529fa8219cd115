"""Short signs for a theme's cards, for where there is no room for a name."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, takewhile

from bedlam_rules.base import looks
from bedlam_rules.display.columns import can_encode, width
from bedlam_rules.theme import Theme, symbols_of

WIDEST_SIGN = 4


@lru_cache(maxsize=32)
def signs(theme: Theme, encoding: str = "utf-8") -> Mapping[str, str]:
    """Give each card a sign of its own: its symbol, an abbreviation, or failing those a number."""
    short, symbols = _abbreviations(theme.cards), symbols_of(theme)
    own = [
        symbol if 0 < width(symbol := symbols.get(card, "")) <= WIDEST_SIGN else short[at]
        for at, card in enumerate(theme.cards)
    ]
    numbers = [str(at + 1) for at in range(len(short))]
    chosen = next(
        option
        for option in (own, short, numbers)
        if len(set(map(looks, option)) - {""}) == len(option)
        and can_encode("".join(option), encoding)
    )
    return dict(zip(theme.cards, chosen, strict=True))


def _abbreviations(names: Sequence[str]) -> list[str]:
    """Take each name's start. Names that start alike add the letters at which they part."""
    short = [_cut(name[:3]).strip() for name in names]
    for start in {it for it in short if short.count(it) > 1}:
        alike = {at: name.replace(" ", "") for at, name in enumerate(names) if short[at] == start}
        shared = sum(
            1 for _ in takewhile(lambda it: len(set(it)) == 1, zip(*alike.values(), strict=False))
        )
        for skip in (max(shared - 1, 1), max(shared, 1), -3, -1):
            tried = [_cut(name[0] + name[skip:]) for name in alike.values()]
            if len(set(tried)) == len(tried):
                break
        for at, sign in zip(alike, tried, strict=True):
            short[at] = sign
    return short


def _cut(text: str) -> str:
    return max((start for start in accumulate(text) if width(start) <= WIDEST_SIGN), key=len)
