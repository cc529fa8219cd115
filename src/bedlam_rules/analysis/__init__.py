"""What can happen under a theme, worked out by asking the core. It plays no games."""

from bedlam_rules.analysis.guide import Guide, guide_for
from bedlam_rules.analysis.hands import (
    can_happen,
    count_hands,
    example_hand,
    hand_for,
    has_even_deck,
    most_matches,
)
from bedlam_rules.analysis.reach import (
    can_always_end,
    explore,
    possible_moves,
    rules_within_reach,
    turns_to_finish,
)
