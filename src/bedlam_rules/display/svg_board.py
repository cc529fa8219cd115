"""The board and the hands as a picture."""

from collections.abc import Iterator, Sequence
from zlib import crc32

import attrs

from bedlam_rules.art import AS_A_THUMBNAIL, Art, SortedArt, data_url, kept_part, sort_art
from bedlam_rules.base import check_type
from bedlam_rules.core import Piece, State, finish
from bedlam_rules.display.lettering import ems, escaped, signs
from bedlam_rules.display.palette import SEAT_COLOURS, colours, tint, visible
from bedlam_rules.display.text_board import hand_notes
from bedlam_rules.hosting import View, Won, describe
from bedlam_rules.hosting.narration import seat_name
from bedlam_rules.theme import Theme
from bedlam_rules.theme.phrases import isolated

_CELL, _LABEL, _MARGIN, _PER_BAND = 48, 150, 16, 16
_INK = "#22252b"
_CENTRED = 'text-anchor="middle"'
_USUAL_BACK = '<rect width="44" height="44" rx="7" fill="#39406b"/>'
_USUAL_CROWN = '<path d="M12 5V-6l5 5 5-7 5 7 5-5V5z" fill="#ffc933" stroke="#7a5a00"/>'


class _Picture(str):
    __slots__ = ()

    def _repr_svg_(self) -> str:  # what a notebook looks for
        return str(self)


@attrs.frozen
class _Stamps:
    """Drawings that are defined once, and used wherever they show. Each has a kind and a name."""

    drawings: dict[tuple[str, str], str]
    ids: dict[tuple[str, str], str] = attrs.field(init=False)

    @ids.default
    def _unique_ids(self) -> dict[tuple[str, str], str]:
        digest = crc32("".join(self.drawings.values()).encode())  # pictures on a page share ids
        return {key: f"c{digest:x}-{at}" for at, key in enumerate(self.drawings)}

    def definitions(self) -> str:
        return "".join(
            f'<g id="{self.ids[key]}">{drawing}</g>' for key, drawing in self.drawings.items()
        )

    def use(self, kind: str, name: str, x: float, y: float, more: str = "") -> str:
        """Place a drawing, if there is one."""
        if (kind, name) not in self.ids:
            return ""
        return f'<use href="#{self.ids[kind, name]}" x="{x:g}" y="{y:g}"{more}/>'


def svg(
    state_or_view: State | View, *, names: Sequence[str] | None = None, art: Art | None = None
) -> str:
    """Draw the board, and the hands that are known, as SVG. A notebook shows it as a picture.

    ``art`` is a mapping such as ``load_art`` gives.
    """
    game = check_type(state_or_view, State | View)
    theme = game.theme
    stamps = _stamps(theme, sort_art(theme, art, AS_A_THUMBNAIL))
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
        squares = range(first, min(first + _PER_BAND, theme.board.length))
        parts += _band(game, squares, top, who, stamps)
        top += _CELL * game.players + 56
    for name, hand, note in zip(who, game.hands, hand_notes(game), strict=True):
        parts.append(_text(name, 0, top + _CELL / 2, 14, _LABEL - 34))
        for at in range(theme.deck.hand):
            parts.append(_card(stamps, hand[at] if hand else None, _LABEL + _CELL * at, top))
        parts.append(
            _text(note, _LABEL + _CELL * theme.deck.hand + 6, top + _CELL / 2, 13, 4 * _CELL - 6)
        )
        top += _CELL
    size = (across + 2 * _MARGIN, top + 2 * _MARGIN)
    return _Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}" '
        f'viewBox="0 0 {size[0]} {size[1]}" font-family="sans-serif" fill="{_INK}" role="img" '
        f'lang="{theme.language}"><title>{escaped(title)}</title>'
        f"<defs>{stamps.definitions()}</defs>"
        f'<rect width="100%" height="100%" rx="12" fill="#fbf8f1"/>'
        f'<g transform="translate({_MARGIN} {_MARGIN})">{"".join(parts)}</g></svg>'
    )


def _text(words: str, x: float, y: float, size: float, room: float, more: str = "") -> str:
    size = min(size, 1.15 * room / max(ems(words), 1))
    place = f'x="{x:g}" y="{y:g}" font-size="{size:.1f}" dominant-baseline="central"'
    return f"<text {place} {more}>{escaped(isolated(words))}</text>" if words else ""


def _stamps(theme: Theme, art: SortedArt) -> _Stamps:
    """Draw each card's square, and whatever whole faces and parts the edition has."""
    drawings = {}
    for card, (fill, _ink) in colours(theme).items():
        title = f"<title>{escaped(card)}</title>"
        paint = f'fill="{tint(fill, 0.22)}" stroke="{visible(fill)}"'
        if image := art.pictures.get(card) or art.faces.get(card):
            picture = _image(image, x=3, y=3, size=38, kept=kept_part(theme, card, image))
        else:
            picture = _text(signs(theme)[card], 22, 23, 26, 34, _CENTRED)
        drawings["square", card] = f'{title}<rect width="44" height="44" rx="7" {paint}/>{picture}'
        if card in art.faces:
            drawings["face", card] = title + _whole_card(art.faces[card])
    if "back" in art.parts:
        drawings["part", "back"] = _whole_card(art.parts["back"])
    if "piece" in art.parts:
        drawings["part", "piece"] = _image(art.parts["piece"], x=-3, y=23, size=24)
    if "crown" in art.parts:
        drawings["part", "crown"] = _image(art.parts["crown"], x=11, y=-11, size=22)
    return _Stamps(drawings)


def _image(data: bytes, x: int, y: int, size: int, kept: tuple[int, int] | None = None) -> str:
    fill = ""
    if kept:
        across, down = ({0: "Min", 100: "Max"}.get(percent, "Mid") for percent in kept)
        fill = f' preserveAspectRatio="x{across}Y{down} slice"'
    return f'<image x="{x}" y="{y}" width="{size}" height="{size}"{fill} href="{data_url(data)}"/>'


def _whole_card(data: bytes) -> str:
    """Crop a face or a back to the shape of a card, as on paper."""
    place = 'x="6" width="32" height="44" preserveAspectRatio="xMidYMid slice"'
    return f'<image {place} href="{data_url(data)}"/>'


def _card(stamps: _Stamps, card: str | None, x: int, y: int) -> str:
    """Draw a card in a hand. ``None`` is one that is face down."""
    if card is None:
        return stamps.use("part", "back", x, y) or _placed(_USUAL_BACK, x, y)
    return stamps.use("face", card, x, y) or stamps.use("square", card, x, y)


def _placed(drawing: str, x: int, y: int) -> str:
    return f'<g transform="translate({x} {y})">{drawing}</g>'


def _band(
    game: State | View, squares: range, top: int, who: Sequence[str], stamps: _Stamps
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
            picture = theme.board.lanes[piece.lane][square]
            faded = "" if square == piece.square else ' opacity="0.5"'
            yield stamps.use("square", picture, _LABEL + _CELL * at, y, faded)
        if piece.square in squares:
            x = _LABEL + _CELL * squares.index(piece.square)
            yield _placed(_piece(piece, colour, stamps), x, y)


def _piece(piece: Piece, colour: str, stamps: _Stamps) -> str:
    """Ring a square in a seat's colour, with an arrow that shows which way the piece is going."""
    ring = f'<rect width="44" height="44" rx="9" fill="none" stroke="{colour}" stroke-width="5"/>'
    arrow = "M0 13v18l-10-9z" if piece.crowned else "M44 13v18l10-9z"
    drawing = f'{ring}<path d="{arrow}" fill="{colour}"/>{stamps.use("part", "piece", 0, 0)}'
    if piece.crowned:
        drawing += stamps.use("part", "crown", 0, 0) or _USUAL_CROWN
    return drawing
