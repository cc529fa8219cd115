"""Phrases that label the printed box."""

from bedlam_rules.theme.phrases.phrase import Phrase, advanced_only

_RULE = "On the rule sheet."

BOX = (
    Phrase(
        "print_note",
        "Shown on screen only.",
        "Print at actual size: pages 1 to $count on both sides, flipped on the long edge, "
        "and the rest on one side.",
    ),
    Phrase("board_part", "Labels a page of the board.", "Board: row $row, column $column"),
    Phrase(
        "cut_out",
        "Above the pieces.",
        "Cut out a $piece and a $crown for each player. Fold each $piece so that it stands.",
    ),
    Phrase("for_players", "Under the title.", "For $count players"),
    Phrase("for_players_range", "Under the title.", "For $fewest to $most players"),
    Phrase("by_author", "Under the title.", "By $author"),
    Phrase("heading_setup", _RULE, "Setting up"),
    Phrase("heading_swapping", _RULE, "Swapping"),
    Phrase("heading_scoring", _RULE, "Scoring"),
    Phrase("heading_moving", _RULE, "Moving"),
    Phrase("heading_winning", _RULE, "Winning"),
    Phrase("heading_examples", _RULE, "Examples"),
    Phrase("lanes_to_use", "Labels a row under each number of players.", "Lanes to use", since=3),
    Phrase("column_matches", "Heads the scoring table.", "Matches"),
    Phrase("column_move", "Heads the scoring table of a game with one level.", "Move", since=3),
    advanced_only("column_no_set", "Heads the scoring table.", "$advanced, no set"),
    advanced_only("column_set", "Heads the scoring table.", "$advanced, with a set"),
    Phrase("score_stay", "In the scoring table.", "stay"),
    Phrase("score_forward", "In the scoring table.", "forward $count"),
    Phrase("score_back", "In the scoring table.", "back $count"),
    advanced_only("score_bonus", "$move is one of the score phrases.", "$move, and a bonus"),
    Phrase("example", "Under a hand. $move is a score phrase.", "$level, on $picture: $move."),
)
