"""What does not change in a game: the cards, the board, the labels and the rules."""

from collections.abc import Mapping, Sequence
from urllib.parse import quote
from zlib import crc32

from bedlam_rules import Theme, may_give
from bedlam_rules.art import kept_part
from bedlam_rules.core import finish, largest_gift, levels_of
from bedlam_rules.display import colours, direction, how_to_play
from bedlam_rules.display.words import extra_label, printed_jump_list
from bedlam_rules.hosting.narration import phrase_list
from bedlam_rules.playing import BOT_NAMES
from bedlam_rules.theme.theme import by_card, every_number, usual_number

LABELS = (
    *("your_name", "players", "level", "bots", "pick_cards", "reconnecting"),
    *("away", "you", "your_hand", "on_offer", "card_offered", "card_new", "card_set", "keys"),
    *("seat_in_use", "stood_in", "offer_open", "rule_aim"),
    *("button_new_room", "button_join", "button_start", "button_again", "button_withdraw"),
    *("button_help", "button_menu", "button_close", "button_leave", "button_watch", "button_copy"),
    *("button_share", "button_return", "button_play_here", "button_next", "button_record"),
    *("guide_ring", "guide_offer", "guide_crown", "guide_set"),
    *("ask_leave", "button_yes", "button_no", "button_done", "guide_done", "ready", "use_keys"),
    *("get_ready", "offer_gone"),
)
BOTS_BY_STRENGTH = {  # those that a lobby offers. With no sets, a tactician is only a collector
    "main": ("novice", "collector", "expert"),
    "advanced": ("novice", "collector", "tactician", "expert"),
}


def look(
    theme: Theme, images: Mapping[str, bytes], own_bots: Sequence[str] = ()
) -> dict[str, object]:
    """All that a page needs to dress itself for a theme."""
    art_urls = {  # a changed image has a new address, so it can be cached
        key: f"art?card={quote(key, safe='')}&v={crc32(data):x}" for key, data in images.items()
    }
    say, counts = theme.phrase, range(theme.deck.hand + 1)
    levels = [level.value for level in levels_of(theme)]
    return {
        "name": theme.name,
        "about": theme.description or say("rule_aim"),
        "language": theme.language,
        "direction": direction(theme),
        "cards": _cards(theme, art_urls, images),
        "back": art_urls.get("parts/back"),
        "piece": art_urls.get("parts/piece"),
        "crown": art_urls.get("parts/crown"),
        "wild": theme.deck.wilds,
        "lanes": theme.board.lanes,
        "jumps": dict(theme.board.jumps),
        "finish": finish(theme),
        "players": list(every_number(theme)),
        "usual_players": usual_number(theme),
        "levels": {level: getattr(theme.words, level) for level in levels},
        "bots": {bot: say(f"bot_{bot}") for bot in BOT_NAMES} | {bot: bot for bot in own_bots},
        "bots_by_strength": {level: BOTS_BY_STRENGTH[level] for level in levels},
        "own_bots": own_bots,
        "labels": {name: say(name) for name in LABELS},
        "call": [say("button_call", count=count) for count in counts],
        "accept": [say("button_accept", count=count) for count in counts],
        "offering": [say("offering", count=count) for count in counts],
        "pick": [say("pick_count", count=count) for count in counts],
        "help": {level: _help(theme, level) for level in levels},
        **_limits_on_giving(theme),
    }


def _help(theme: Theme, level: str) -> list[dict[str, object]]:
    """The rule sheet, with what people do at a real table left out, or reworded for a screen."""
    say, seconds = theme.phrase, theme.timer.seconds
    at_a_table = ("rule_call", "rule_bonus_point", "rule_past_finish")
    on_screen = dict.fromkeys(map(say, at_a_table), "") | {
        say("rule_timer", count=seconds): say("screen_timer", count=seconds),
        say("rule_matches"): say("screen_matches"),
        say("rule_jumps", jumps=printed_jump_list(theme)): say("screen_jumps"),
        say("rule_keep_cards"): say("screen_keep_cards"),
        say("rule_redeal"): say("screen_redeal"),
    }
    return [
        {"heading": heading, "sentences": [*filter(None, map(on_screen.get, lines, lines))]}
        for heading, lines in how_to_play(theme, level=level)
        if heading != say("heading_setup")
    ]


def _cards(
    theme: Theme, art_urls: Mapping[str, str], images: Mapping[str, bytes]
) -> list[dict[str, object]]:
    symbols, captions = by_card(theme, "symbols"), by_card(theme, "captions")
    palette = colours(theme)
    shown = {card: images.get(card) or images.get(f"faces/{card}") for card in theme.cards}
    return [
        {
            "name": card,
            "symbol": symbols.get(card),
            "note": extra_label(theme, card) or None,
            "caption": captions.get(card),
            "picture": art_urls.get(card),
            "kept": kept_part(theme, card, image) if (image := shown[card]) else None,
            "face": art_urls.get(f"faces/{card}"),
            "fill": palette[card].fill,
            "not_with": [other for other in theme.cards if _clash(theme, card, other)],
        }
        for card in theme.cards
    ]


def _clash(theme: Theme, card: str, other: str) -> bool:
    """Tell whether two cards may not be given together, although two cards may."""
    return may_give(theme, [card, card]) and not may_give(theme, [card, other])


def _limits_on_giving(theme: Theme) -> dict[str, object]:
    """The house rules that narrow a swap, as the library judges them and in words."""
    most, sentences = largest_gift(theme), []
    if most < theme.deck.hand:
        sentences.append(theme.phrase("rule_swap_limit", count=most))
    if theme.rules.alike:
        sentences.append(theme.phrase("rule_alike"))
        if extras := [extra.name for extra in theme.deck.extras]:
            sentences.append(theme.phrase("rule_alike_extras", cards=phrase_list(theme, extras)))
    return {"largest_swap": most, "swap_rules": sentences}
