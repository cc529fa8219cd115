"""What does not change in a game: the cards, the board, the labels and the rules."""

from collections.abc import Mapping, Sequence
from urllib.parse import quote
from zlib import crc32

from bedlam_rules import Theme, may_give
from bedlam_rules.display import colours, direction, how_to_play
from bedlam_rules.playing import BOT_NAMES

LABELS = (
    *("your_name", "players", "level", "bots", "invite", "pick_cards", "reconnecting", "no_room"),
    *("away", "you", "your_hand", "on_offer", "card_offered", "card_new", "card_set", "keys"),
    *("seat_in_use", "stood_in", "offer_open", "refused_no_call", "rule_aim"),
    *("button_new_room", "button_join", "button_start", "button_again", "button_withdraw"),
    *("button_help", "button_menu", "button_close", "button_leave", "button_watch", "button_copy"),
    *("button_share", "button_return", "button_play_here", "button_next", "button_record"),
    *("guide_ring", "guide_offer", "guide_crown", "guide_set"),
)
USUAL_PLAYERS = 4
BOTS_BY_STRENGTH = ("novice", "collector", "tactician", "expert")  # those that a lobby offers


def look(theme: Theme, art_urls: Mapping[str, str]) -> dict[str, object]:
    """All that a page needs to dress itself for a theme."""
    say, counts = theme.phrase, range(theme.deck.hand + 1)
    levels = ["main", "advanced"] if theme.rules.advanced_level else ["main"]
    return {
        "name": theme.name,
        "about": theme.description or say("rule_aim"),
        "language": theme.language,
        "direction": direction(theme),
        "cards": _cards(theme, art_urls),
        "back": art_urls.get("parts/back"),
        "crown": art_urls.get("parts/crown"),
        "wild": wild_cards(theme),
        "lanes": theme.board.lanes,
        "jumps": dict(theme.board.jumps),
        "finish": finish(theme),
        "players": list(range(theme.players.min, theme.players.max + 1)),
        "usual_players": max(min(USUAL_PLAYERS, theme.players.max), theme.players.min),
        "levels": {level: getattr(theme.words, level) for level in levels},
        "bots": {bot: say(f"bot_{bot}") for bot in BOT_NAMES},
        "bots_by_strength": BOTS_BY_STRENGTH,
        "labels": {name: say(name) for name in LABELS},
        "call": [say("button_call", count=count) for count in counts],
        "accept": [say("button_accept", count=count) for count in counts],
        "offering": [say("offering", count=count) for count in counts],
        "pick": [say("pick_count", count=count) for count in counts],
        "help": {level: _help(theme, level) for level in levels},
        **_limits_on_giving(theme),
    }


def art_urls(art: Mapping[str, bytes]) -> dict[str, str]:
    """Where a page finds each image. A changed image has a new address, so it can be cached."""
    return {key: f"art?card={quote(key, safe='')}&v={crc32(data):x}" for key, data in art.items()}


def finish(theme: Theme) -> int:
    """The progress at which a piece is home."""
    return 2 * (theme.board.length - 1)


def wild_cards(theme: Theme) -> list[str]:
    return [extra.name for extra in theme.deck.extras if extra.wild]


def in_a_list(theme: Theme, items: Sequence[str]) -> str:
    """Join one or more items as the theme's language does."""
    text, *rest = items
    for at, item in enumerate(rest, 1):
        text = theme.phrase("list_last" if at == len(rest) else "list_more", items=text, item=item)
    return text


def move_in_words(theme: Theme, steps: int) -> str:
    if steps == 0:
        return theme.phrase("score_stay")
    return theme.phrase("score_forward" if steps > 0 else "score_back", count=abs(steps))


def _help(theme: Theme, level: str) -> list[dict[str, object]]:
    """The rule sheet, without what people do only at a real table."""
    at_a_table = {theme.phrase("rule_call"), theme.phrase("rule_bonus_point")}
    return [
        {"heading": heading, "sentences": [it for it in sentences if it not in at_a_table]}
        for heading, sentences in how_to_play(theme, level=level)
        if heading != theme.phrase("heading_setup")
    ]


def _cards(theme: Theme, art_urls: Mapping[str, str]) -> list[dict[str, object]]:
    symbols = [*theme.symbols, *(extra.symbol for extra in theme.deck.extras)]
    palette, notes = colours(theme), {}
    for extra in theme.deck.extras:
        wild = theme.phrase("wild") if extra.wild else ""
        move = f"{extra.move:+}" if extra.move else ""
        notes[extra.name] = f"{wild} {move}".strip()
    return [
        {
            "name": card,
            "symbol": symbol,
            "note": notes.get(card),
            "art": card in art_urls,
            "picture": art_urls.get(card),
            "face": art_urls.get(f"faces/{card}"),
            "fill": palette[card].fill,
            "not_with": [other for other in theme.cards if _clash(theme, card, other)],
        }
        for card, symbol in zip(theme.cards, symbols, strict=True)
    ]


def _clash(theme: Theme, card: str, other: str) -> bool:
    """Tell whether two cards may not be given together, although two cards may."""
    return may_give(theme, [card, card]) and not may_give(theme, [card, other])


def _limits_on_giving(theme: Theme) -> dict[str, object]:
    """The house rules that narrow a swap, as the library judges them and in words."""
    hand, card = theme.deck.hand, theme.pictures[0]
    most = max(count for count in range(1, hand + 1) if may_give(theme, [card] * count))
    sentences = []
    if most < hand:
        sentences.append(theme.phrase("rule_swap_limit", count=most))
    if theme.rules.alike:
        sentences.append(theme.phrase("rule_alike"))
        if extras := [extra.name for extra in theme.deck.extras]:
            sentences.append(theme.phrase("rule_alike_extras", cards=in_a_list(theme, extras)))
    return {"largest_swap": most, "swap_rules": sentences}
