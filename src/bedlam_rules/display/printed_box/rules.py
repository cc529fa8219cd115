"""The rule sheet, laid out."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from bedlam_rules.core import Outcome, copies
from bedlam_rules.display.lettering import escaped, width
from bedlam_rules.display.printed_box.cards import Faces
from bedlam_rules.display.rule_sheet import examples, how_to_play
from bedlam_rules.display.words import extra_label, printed_jump_list, scoring_table, worth_in_words
from bedlam_rules.theme import Theme

_SHORT_SHEET = 1200  # letters; with one level, so few leave room on the page for larger type


def rules_pages(faces: Faces, players: int) -> str:
    """Set the rules in two columns. They run on over as many pages as they need."""
    theme, say = faces.theme, faces.theme.phrase
    sections = [
        (heading, [*_with_arrows(theme, sentences)]) for heading, sentences in how_to_play(theme)
    ]
    columns = "".join(_section(heading, _points(sentences)) for heading, sentences in sections)
    length = sum(width(sentence) for _, sentences in sections for sentence in sentences)
    is_short = length < _SHORT_SHEET and not theme.rules.advanced_level
    figures = [
        _extras(faces),
        _deck_table(faces, players),
        _scoring_table(theme, players),
        _section(say("heading_examples"), _examples(faces, players)),
    ]
    return (
        f'<section class="{"short rules" if is_short else "rules"}">{_header(faces, players)}'
        f'<div class="columns">{columns}</div>{"".join(figures)}</section>'
    )


def _with_arrows(theme: Theme, sentences: Iterable[str]) -> Iterator[str]:
    """After the list of jumps, say how the printed board shows them."""
    jumps = theme.board.jumps and theme.phrase("rule_jumps", jumps=printed_jump_list(theme))
    for sentence in sentences:
        yield sentence
        if sentence == jumps:
            yield theme.phrase("arrows")


def _header(faces: Faces, players: int) -> str:
    theme, fewest = faces.theme, faces.theme.players.min
    counts = {"count": players, "fewest": fewest, "most": players}
    facts = [theme.phrase("for_players" if fewest == players else "for_players_range", **counts)]
    facts += [theme.phrase("by_author", author=theme.author)] if theme.author else []
    strip = "".join(_chip(faces, card) for card in theme.cards)
    lines = [" \u00b7 ".join(facts), theme.description, theme.phrase("rule_aim")]
    paragraphs = "".join(f"<p>{escaped(line)}</p>" for line in lines if line)
    return (
        f"<header><h1>{escaped(theme.name)}</h1>{paragraphs}<div "
        f'class="hand">{strip}</div></header>'
    )


def _section(heading: str, body: str) -> str:
    return f'<div class="part"><h2>{escaped(heading)}</h2>{body}</div>'


def _points(sentences: Iterable[str]) -> str:
    items = "".join(f"<li><span>{escaped(sentence)}</span></li>" for sentence in sentences)
    return f"<ul>{items}</ul>"


def _chip(faces: Faces, card: str, *, is_match: bool = False) -> str:
    classes = f"chip {faces.kind(card)} match" if is_match else f"chip {faces.kind(card)}"
    return f'<div class="{classes}">{faces.index(card, 7)}</div>'


def _table(kind: str, rows: Iterable[Sequence[str]]) -> str:
    head, *body = rows
    cells = ["".join(f"<th>{cell}</th>" for cell in head)]
    cells += ["".join(f"<td>{cell}</td>" for cell in row) for row in body]
    return f'<table class="{kind}">{"".join(f"<tr>{row}</tr>" for row in cells)}</table>'


def _scoring_table(theme: Theme, players: int) -> str:
    """Tabulate the moves, unless every one is simply a square for each match."""
    table, say = scoring_table(theme, players), theme.phrase
    if all(
        worth in {None, (matches, Outcome.PLAIN)} for matches, row in table.items() for worth in row
    ):
        return ""
    if theme.rules.advanced_level:
        head = [say("column_matches"), theme.words.main, say("column_no_set"), say("column_set")]
    else:
        head = [say("column_matches"), say("column_move")]
    body = [
        [str(matches), *(worth_in_words(theme, *worth) if worth else "\u2013" for worth in worths)]
        for matches, worths in table.items()
    ]
    return _table("scoring", [list(map(escaped, row)) for row in (head, *body)])


def _extras(faces: Faces) -> str:
    """Show which card each extra is, since the rules call it by name."""
    entries = []
    for extra in faces.theme.deck.extras:
        label = extra_label(faces.theme, extra.name)
        badge = f'<p class="label">{escaped(label)}</p>' if label else ""
        entries.append(f"<div>{_chip(faces, extra.name)}<p>{escaped(extra.name)}</p>{badge}</div>")
    return f'<div class="extras">{"".join(entries)}</div>' if entries else ""


def _examples(faces: Faces, players: int) -> str:
    wilds, figures = faces.theme.deck.wilds, []
    for hand, picture, caption in examples(faces.theme, players):
        cards = "".join(
            _chip(faces, card, is_match=card == picture or card in wilds) for card in hand
        )
        figures.append(f'<figure><div class="hand">{cards}</div><p>{escaped(caption)}</p></figure>')
    return f'<div class="examples">{"".join(figures)}</div>'


def _deck_table(faces: Faces, players: int) -> str:
    """Say which cards and which lanes to use for each number of players."""
    theme = faces.theme
    decks = {count: copies(theme, count) for count in range(theme.players.min, players + 1)}
    alike = groupby(theme.cards, key=lambda card: [deck[card] for deck in decks.values()])
    rows = [
        [
            f'<div class="hand">{"".join(_chip(faces, card) for card in cards)}</div>',
            *(f"\u00d7{count}" for count in counts),
        ]
        for counts, cards in alike
    ]
    head = [escaped(theme.phrase("players")), *map(str, decks)]
    lanes = [escaped(theme.phrase("lanes_to_use")), *(f"1\u2013{count}" for count in decks)]
    return _table("deck", [head, *rows, lanes])
