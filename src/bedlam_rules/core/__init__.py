"""The rules of the game, as pure functions over frozen values. Start with ``transitions``.

Clause numbers in this package, such as 3.7, are those of ``docs/rules.md``.
This file lists what the library's other packages may use; ``bedlam_rules`` lists what is public.
Attributes with a leading underscore are shared with ``hosting``, and with nothing else.
"""

from bedlam_rules.core.board import (
    MoveCause,
    Piece,
    Route,
    far_end,
    finish,
    move_piece,
    place,
    route,
)
from bedlam_rules.core.causes import score_causes
from bedlam_rules.core.deck import copies, shuffled, whole_deck
from bedlam_rules.core.legality import check_seat, largest_gift, may_give, push_targets
from bedlam_rules.core.scoring import Level, Outcome, Score, is_set, judge, levels_of, score_cards
from bedlam_rules.core.setup import arrange, check_level, check_players, deal, score_hand, sets_in
from bedlam_rules.core.state import BonusChoice, HasOpenFacts, OpenFacts, Phase, State, unfrozen
from bedlam_rules.core.transitions import (
    accept,
    apply_bonus,
    bonus_moves,
    call,
    check_win,
    next_turn,
    score_turn,
    swap,
    withdraw,
)
