"""The board and the hands as a picture."""

from collections.abc import Iterator, Mapping, Sequence
from zlib import crc32

from bedlam_rules.base import check_type
from bedlam_rules.core import State, finish
from bedlam_rules.display.art import Art, art_urls
from bedlam_rules.display.emblems import SEAT_COLOURS, emblem, tint
from bedlam_rules.display.markup import ems, escaped
from bedlam_rules.display.signs import signs
from bedlam_rules.display.text_board import hand_notes
from bedlam_rules.hosting import View, Won, describe, seat_name
from bedlam_rules.theme import Theme

_CELL, _LABEL, _MARGIN, _PER_BAND = 48, 150, 16, 16
_INK = "#22252b"


class _Picture(str):
    __slots__ = ()

    def _repr_svg_(self) -> str:  # what a notebook looks for
        return str(self)


def svg(
    state_or_view: State | View, *, names: Sequence[str] | None = None, art: Art | None = None
) -> str:
    """Draw the board, and the hands that are known, as SVG. A notebook shows it as a picture."""
    game = check_type(state_or_view, State | View)
    theme, urls = game.theme, art_urls(game.theme, art)
    faces = [_face(theme, card, urls.get(card)) for card in theme.cards]
    prefix = f"c{crc32(''.join(faces).encode()):x}-"  # pictures on one page share their ids
    use = {card: f'<use href="#{prefix}{at}"' for at, card in enumerate(theme.cards)}
    who = [seat_name(theme, names, seat) for seat in range(game.players)]
    across = _LABEL + _CELL * max(min(theme.board.length, _PER_BAND), theme.deck.hand + 4)

    title = theme.phrase("title", level=getattr(theme.words, game.level), count=game.players)
    news = (
        describe(Won(game.winners), theme, names=names)
        if game.winners
        else theme.phrase("turn", turn=game.turn)
    )
    parts, top = [_text(title, 0, 12, 18, across), _text(news, 0, 36, 14, across)], 52
    for first in range(0, theme.board.length, _PER_BAND):
        parts += _band(
            game, range(first, min(first + _PER_BAND, theme.board.length)), top, who, use
        )
        top += _CELL * game.players + 56
    for name, hand, note in zip(who, game.hands, hand_notes(game), strict=True):
        parts.append(_text(name, 0, top + _CELL / 2, 14, _LABEL - 34))
        for at in range(theme.deck.hand):
            where = f'x="{_LABEL + _CELL * at}" y="{top}"'
            back = f'<rect {where} width="44" height="44" rx="7" fill="#39406b"/>'
            parts.append(f"{use[hand[at]]} {where}/>" if hand else back)
        parts.append(
            _text(note, _LABEL + _CELL * theme.deck.hand + 6, top + _CELL / 2, 13, 4 * _CELL - 6)
        )
        top += _CELL
    size = (across + 2 * _MARGIN, top + 2 * _MARGIN)
    definitions = "".join(f'<g id="{prefix}{at}">{face}</g>' for at, face in enumerate(faces))
    return _Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}" '
        f'viewBox="0 0 {size[0]} {size[1]}" font-family="sans-serif" fill="{_INK}" role="img" '
        f'lang="{theme.language}"><title>{escaped(title)}</title><defs>{definitions}</defs>'
        f'<rect width="100%" height="100%" rx="12" fill="#fbf8f1"/>'
        f'<g transform="translate({_MARGIN} {_MARGIN})">{"".join(parts)}</g></svg>'
    )


def _text(words: str, x: float, y: float, size: float, room: float, more: str = "") -> str:
    size = min(size, 1.15 * room / max(ems(words), 1))
    place = f'x="{x:g}" y="{y:g}" font-size="{size:.1f}" dominant-baseline="central"'
    return f"<text {place} {more}>{escaped(words)}</text>" if words else ""


_CENTRED = 'text-anchor="middle"'


def _face(theme: Theme, card: str, url: str | None) -> str:
    colour, _ = emblem(theme, card)
    tile = f'<rect width="44" height="44" rx="7" fill="{tint(colour, 0.22)}" stroke="{colour}"/>'
    image = f'<image x="3" y="3" width="38" height="38" href="{url}"/>'
    sign = _text(signs(theme)[card], 22, 23, 26, 34, _CENTRED)
    return f"<title>{escaped(card)}</title>{tile}{image if url else sign}"


def _band(
    game: State | View, squares: range, top: int, who: Sequence[str], use: Mapping[str, str]
) -> Iterator[str]:
    """Draw some squares of every lane, numbered above going out and below coming home."""
    theme, jumps = game.theme, dict(game.theme.board.jumps)
    for at, square in enumerate(squares):
        legs = ((square, top + 10), (finish(theme) - square, top + _CELL * game.players + 30))
        for progress, y in legs:
            label = f"{progress}\u2192{jumps[progress]}" if progress in jumps else str(progress)
            style = 'font-weight="bold"' if progress in jumps else 'fill="#70747c"'
            yield _text(label, _LABEL + _CELL * at + 22, y, 11, _CELL, f"{_CENTRED} {style}")
    for seat, piece in enumerate(game.pieces):
        y, colour = top + 22 + _CELL * seat, SEAT_COLOURS[seat]
        yield _text(who[seat], 0, y + 22, 14, _LABEL - 34)
        yield f'<circle cx="{_LABEL - 18}" cy="{y + 22}" r="8" fill="{colour}"/>'
        for at, square in enumerate(squares):
            faded = "" if square == piece.square else ' opacity="0.5"'
            yield (
                f"{use[theme.board.lanes[piece.lane][square]]} "
                f'x="{_LABEL + _CELL * at}" y="{y}"{faded}/>'
            )
        if piece.square in squares:
            x = _LABEL + _CELL * squares.index(piece.square)
            ring = f'fill="none" stroke="{colour}" stroke-width="5"'
            yield f'<rect x="{x}" y="{y}" width="44" height="44" rx="9" {ring}/>'
            arrow = "M0 13v18l-10-9z" if piece.crowned else "M44 13v18l10-9z"
            crown = (
                '<path d="M12 5V-6l5 5 5-7 5 7 5-5V5z" fill="#ffc933" stroke="#7a5a00"/>'
                * piece.crowned
            )
            yield (
                f'<g transform="translate({x} {y})"><path d="{arrow}" fill="{colour}"/>{crown}</g>'
            )
