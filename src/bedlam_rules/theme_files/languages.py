"""What a translator needs: the phrases to translate, their number forms, and what is left to do.

Each word and phrase is in the language of the nearest file that sets it, or else in English. So a
file can keep a word that two languages share, by setting it. The exception is a starter, which sets
everything: a file that repeats a great deal of what it inherits has not translated those parts yet.
"""

import fnmatch
from functools import cache
from typing import TypeAlias

from bedlam_rules.core import largest_gift
from bedlam_rules.theme import Theme
from bedlam_rules.theme.catalogue import PHRASES, THEME_WORDS, count_words
from bedlam_rules.theme.phrases import ENGLISH, primary_language
from bedlam_rules.theme.rules import RULES
from bedlam_rules.theme.theme import phrases_of, settings_of
from bedlam_rules.theme_files.loading import ThemeFile

Languages: TypeAlias = dict[str, str]
"""The language that each word or phrase is in, by its key or name."""

_PICTURES = ["Anchor", "Balloon", "Cactus", "Drum", "Egg", "Feather", "Guitar", "Hat"]
_WORDS = (*(key for key in THEME_WORDS.values() if key != "name"), "pictures")
# More than this many that are the same in two languages is no longer a coincidence.
_MOST_SHARED_WORDS = len(_WORDS) // 2
_MOST_SHARED_PHRASES = 5


@cache
def plain_theme() -> Theme:
    """The English theme that a starter shows when it extends no other."""
    return Theme.from_data({"name": "Plain", "pictures": _PICTURES})


def languages_of_words(file: ThemeFile | None) -> Languages:
    """Give the language of the timer's name, of each word, and of the pictures."""
    if file is None:
        return dict.fromkeys(_WORDS, ENGLISH)
    inherited, language = languages_of_words(file.parent), primary_language(file.theme.language)
    before = settings_of(file.parent.theme if file.parent else plain_theme())
    now = settings_of(file.theme)
    own = {key for key in _WORDS if key in file.own}
    if file.own.get("translation"):
        own.add("pictures")
    if "words.step" in own:
        own.add("words.steps")  # which follows it
    repeated = {key for key in own if now[key] == before[key] and inherited[key] != language}
    if len(repeated) > _MOST_SHARED_WORDS:
        own -= repeated
    return inherited | dict.fromkeys(own, language)


def languages_of_phrases(file: ThemeFile | None) -> Languages:
    """Give the language that each phrase of a theme is in."""
    if file is None:
        return dict.fromkeys(PHRASES, ENGLISH)
    inherited, language = languages_of_phrases(file.parent), primary_language(file.theme.language)
    before = phrases_of(file.parent.theme if file.parent else plain_theme())
    own = dict(file.own.get("phrases", ()))
    repeated = {
        name
        for name, forms in own.items()
        for _form, text in forms
        # One word, such as "Start", may well be the same in another language.
        if inherited[name] != language
        and text in dict(before[name]).values()
        and count_words(text) > 1
    }
    translated = own.keys() - repeated if len(repeated) > _MOST_SHARED_PHRASES else own.keys()
    return inherited | dict.fromkeys(translated, language)


def phrases_shown_by(theme: Theme) -> set[str]:
    """Name the phrases that players of a theme may come across. The rest are for other rules."""
    rules, extras, ties = theme.rules, theme.deck.extras, theme.rules.ties
    is_exact = rules.overshoot != "wins"
    wild, moves = bool(theme.deck.wilds), [extra.move for extra in extras]
    shown_only_if = {
        "held_wild* matches_wild* wild why_wild rule_wild": wild,
        "rule_set_extras": bool(extras),
        "why_extra": any(moves),
        "rule_extra_forward": any(move > 0 for move in moves),
        "rule_extra_back rule_backwards": any(move < 0 for move in moves),
        "rule_extra_blank": any(not extra.move and not extra.wild for extra in extras),
        "jumped jumps why_jump rule_jumps screen_jumps arrows": bool(theme.board.jumps),
        "why_moves rule_move*": bool(rules.moves),
        "rule_swap_limit refused_too_many_cards": largest_gift(theme) < theme.deck.hand,
        "rule_alike refused_mixed_cards": rules.alike,
        "rule_alike_extras": rules.alike and bool(extras),
        "rule_set": not rules.exact_set,
        "rule_exact_set": rules.exact_set,
        "rule_protected refused_protected_piece": not rules.push_finishers,
        "rule_twist": rules.penalty > 0,
        "rule_twist_stay": rules.penalty == 0,
        "rule_twist_spared": not rules.penalty_without_match,
        "rule_carry_over": rules.carry_over,
        "rule_halt why_halted": not rules.carry_over,
        "rule_keep_crown why_kept_crown": rules.keep_crown,
        "rule_lose_crown moved_uncrowned": not rules.keep_crown,
        "*_keep_cards": not rules.redeal,
        "*_redeal": rules.redeal,
        "rule_stays why_too_far": rules.overshoot == "stays",
        "rule_bounces why_bounced": rules.overshoot == "bounces",
        "rule_ties_shared": ties == "shared" or is_exact,
        "rule_ties_furthest": ties == "furthest" and not is_exact,
        "rule_ties_play_on rule_past_finish why_play_on": ties == "play_on",
        "column_move example_one_level": not rules.advanced_level,
        "example": rules.advanced_level,
        "by_author": theme.author is not None,
        "heading_notes": bool(theme.notes),
    } | {
        f"rule_{name}": getattr(rules, name) != rule.default
        for name, rule in RULES.items()
        if rule.sheet
    }
    shown = {
        name for name, phrase in PHRASES.items() if rules.advanced_level or not phrase.advanced
    }
    for patterns, is_shown in shown_only_if.items():
        for pattern in () if is_shown else patterns.split():
            shown -= set(fnmatch.filter(PHRASES, pattern))
    return shown


NUMBER_FORMS = {
    "id ja km ko lo ms my th zh": "other",
    "af bg ca da de el en es et eu fi hu it nb nl nn no pt-pt sq sv sw tr ur": "1, other",
    "bn fa fr hi hy pt": "0-1, other",
    "is mk": "x1, xx11 other",
    "cs sk": "1, 2-4, other",
    "pl": "1, x2-4, xx12-14 other",
    "be bs hr ru sr uk": "x1, x2-4, xx11-14 other",
    "lt": "x1, x2-9, xx11-19 other",
    "lv": "x1, x0 xx11-19, other",
    "ro": "1, 0 xx1-19, other",
    "he": "1, 2, other",
    "sl": "xx1, xx2, xx3-4, other",
    "ga": "1, 2, 3-6, 7-10, other",
    "cy": "0, 1, 2, 3, 6, other",
    "ar": "0, 1, 2, xx3-10, xx11-99, other",
}
"""The wordings that languages need for whole numbers, by the plural rules of the Unicode CLDR.

Commas part the wordings. Where one wording has two forms, both take the same text.
"""


def number_forms(language: str) -> list[list[str]] | None:
    """Give the forms of each wording that a language needs, if it is one that we know."""
    for tag in (language.lower(), primary_language(language)):
        for languages, wordings in NUMBER_FORMS.items():
            if tag in languages.split():
                return [wording.split() for wording in wordings.split(",")]
    return None
