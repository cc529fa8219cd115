"""What a theme is: its keys, the checks on them, inheritance, phrases and cards. No files."""

from bedlam_rules.theme.art import (
    FACES,
    PART_NAMES,
    PARTS,
    PICTURES,
    Art,
    SortedArt,
    names_fitting,
    names_for,
    sort_art,
)
from bedlam_rules.theme.cards import (
    LARGEST_HAND,
    MOST_EXTRAS,
    MOST_PICTURES,
    NO_CARDS,
    Cards,
    Hand,
    Pile,
    holds,
    read_cards,
    selections,
    sizes,
)
from bedlam_rules.theme.images import (
    ANY_IMAGE,
    IMAGE_SUFFIXES,
    LARGEST_ART,
    image_doubts,
    image_fault,
    image_type,
)
from bedlam_rules.theme.inheritance import renamed_cards
from bedlam_rules.theme.keys import (
    BY_CARD,
    DEFAULTS,
    EXTRA,
    KEYS,
    LONGEST_LANE,
    MOST_PLAYERS,
    NEWEST_FORMAT,
    NOT_INHERITED,
    TABLES,
    Key,
    Settings,
    needs_newer_release,
    nest,
    path_of,
)
from bedlam_rules.theme.parts import Board, Deck, Extra, Players, Rules, Timer, Words
from bedlam_rules.theme.phrases.catalogue import GROUPS, PHRASES
from bedlam_rules.theme.phrases.direction import (
    ENGLISH,
    Direction,
    is_right_to_left,
    primary_language,
)
from bedlam_rules.theme.phrases.filling import (
    END_ISOLATE,
    START_ISOLATE,
    isolated,
    printable_line,
)
from bedlam_rules.theme.phrases.forms import Forms
from bedlam_rules.theme.phrases.phrase import THEME_WORDS, Phrase, count_words
from bedlam_rules.theme.problems import MOST_PROBLEMS, KeyPath, ProblemList
from bedlam_rules.theme.reading import read_keys
from bedlam_rules.theme.schema import DIALECT, theme_schema
from bedlam_rules.theme.theme import (
    Theme,
    build_theme,
    check_theme_type,
    colours_of,
    direction_of,
    has_listed_lanes,
    phrases_of,
    settings_of,
    symbols_of,
)
from bedlam_rules.theme.value_types import (
    LONGEST_NAME,
    Choice,
    Flag,
    Positive,
    Schema,
    Whole,
    literal,
)
