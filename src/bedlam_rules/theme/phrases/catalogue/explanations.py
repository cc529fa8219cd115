"""Sentences that tell a player why a piece moved as it did, in the order that they are told."""

from bedlam_rules.theme.phrases.phrase import Phrase, about_cards, about_steps, advanced_only

_SQUARE = "$picture is on the square where the piece stood."
_MOVE = "$move is score_forward, score_back or score_stay."
_SET = "The set is $alike cards of $picture."
_TOTAL = "Sums up the cards."

EXPLANATIONS = (
    Phrase(
        "why_matches",
        _SQUARE,
        "$count cards match $picture.",
        "$count card matches $picture.",
        since=3,
    ),
    Phrase("why_no_match", _SQUARE, "No card matches $picture.", since=3),
    about_cards("why_wild", "Follows why_matches.", "That includes $count wild cards.", since=3),
    advanced_only(
        "why_cap",
        "For match_cap.",
        "Only $count matches count.",
        "Only $count match counts.",
        since=3,
    ),
    advanced_only(
        "why_twist",
        f"{_SET} {_MOVE}",
        "But $alike $picture cards are a set, and a set needs $count matches: $move.",
        "But $alike $picture cards are a set, and a set needs $count match: $move.",
        since=3,
    ),
    Phrase(
        "why_moves",
        f"For moves. {_MOVE}",
        "For $count matches, the scoring table says: $move.",
        "For $count match, the scoring table says: $move.",
        since=3,
    ),
    about_cards(
        "why_extra",
        f"$card is an extra. {_MOVE}",
        "Holding $count $card cards changes the move: $move.",
        since=3,
    ),
    about_steps("why_forward", _TOTAL, "So the move is $count $steps forward.", since=3),
    about_steps("why_back", _TOTAL, "So the move is $count $steps back.", since=3),
    Phrase("why_no_move", _TOTAL, "So the cards give no move.", since=3),
    advanced_only(
        "why_bonus",
        _SET,
        "With those matches, the set of $alike $picture cards wins a bonus.",
        since=3,
    ),
    Phrase("why_halted", "Without carry_over.", "The $piece must stop at the far end.", since=3),
    Phrase(
        "why_too_far",
        "For overshoot.",
        "The $piece must land exactly on the finish, so it stays.",
        since=3,
    ),
    Phrase(
        "why_bounced",
        "For overshoot.",
        "The $piece must land exactly on the finish, so it bounces back by the rest.",
        since=3,
    ),
    Phrase(
        "why_kept_crown",
        "For keep_crown.",
        "The $piece has its $crown, so it cannot go back past the far end.",
        since=3,
    ),
    Phrase(
        "why_at_start",
        "The piece was on the start, or stopped there.",
        "The $piece cannot go back past the start.",
        since=3,
    ),
    Phrase("why_jump", f"For jumps. {_MOVE}", "The $piece lands on a jump: $move.", since=3),
    Phrase(
        "why_play_on",
        "For ties.",
        "The $piece is home, but the leaders are level, so everyone plays on.",
        since=3,
    ),
)
