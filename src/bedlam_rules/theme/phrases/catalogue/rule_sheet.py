"""The sentences of the rule sheet."""

from bedlam_rules.theme.phrases.phrase import Phrase, about_cards, about_steps, advanced_only

_RULE = "On the rule sheet."
_MOVE = "$move is score_forward, score_back or score_stay."

RULE_SHEET = (
    Phrase(
        "rule_aim",
        _RULE,
        "Swap cards to match the picture under your $piece. Race to the far end of your "
        "lane, and be the first back home.",
    ),
    Phrase(
        "rule_deck",
        _RULE,
        "Take the cards that the table lists for your number of players. Shuffle them, and "
        "deal $count to each player.",
    ),
    Phrase(
        "rule_first_lanes",
        "Comes before rule_lane. A board is balanced for its first lanes.",
        "Use as many lanes as there are players, starting from lane 1.",
        since=3,
    ),
    Phrase("rule_lane", _RULE, "Take a lane each, and put your $piece on its first $step."),
    Phrase(
        "rule_timer",
        "$count is in seconds.",
        "Start $timer. For $count seconds, everybody swaps at once, as often as they like.",
        "Start $timer. For $count second, everybody swaps at once, as often as they like.",
    ),
    Phrase(
        "rule_call",
        _RULE,
        "Call out how many cards you offer, but not which. Swap them, face down, with "
        "anyone who gives you as many.",
    ),
    about_cards(
        "rule_swap_limit", "For swap_limit.", "You may give at most $count cards in a swap."
    ),
    Phrase("rule_alike", "For alike.", "The pictures that you give in one swap must be alike."),
    Phrase(
        "rule_alike_extras",
        "For alike. $cards lists the extras.",
        "You may add these to any swap: $cards.",
    ),
    Phrase(
        "rule_matches",
        _RULE,
        "When time is up, show your hands. Cards with the picture under your $piece are "
        "your matches.",
    ),
    Phrase("rule_one_each", "Without moves.", "Move forward one $step for each match."),
    Phrase("rule_moves", "For moves.", "Your move depends on how many matches you have."),
    Phrase(
        "rule_move_for",
        f"Follows rule_moves. {_MOVE}",
        "$count matches: $move.",
        "$count match: $move.",
        since=3,
    ),
    Phrase(
        "rule_move_for_more",
        f"Follows rule_move_for. {_MOVE}",
        "$count or more: $move.",
        since=3,
    ),
    Phrase("rule_wild", "$card is an extra.", "$card is wild: it is always a match."),
    about_steps(
        "rule_extra_forward",
        "$card is an extra.",
        "Each $card in your hand adds $count $steps to your move.",
    ),
    about_steps(
        "rule_extra_back",
        "$card is an extra.",
        "Each $card in your hand takes $count $steps off your move.",
    ),
    Phrase(
        "rule_backwards",
        "Follows rule_extra_back.",
        "If that takes your move below zero, go back that far.",
        since=3,
    ),
    Phrase("rule_extra_blank", "$card is an extra.", "$card never matches anything."),
    advanced_only(
        "rule_advanced", "Opens the rules of that level.", "For a harder game, add these."
    ),
    advanced_only(
        "rule_match_cap",
        _RULE,
        "No more than $count matches count.",
        "No more than $count match counts.",
    ),
    advanced_only(
        "rule_set", _RULE, "$count or more cards alike are a set, unless they are matches."
    ),
    advanced_only(
        "rule_exact_set",
        "For exact_set.",
        "Exactly $count cards alike are a set, unless they are matches.",
    ),
    advanced_only("rule_set_extras", "$cards lists the extras.", "These never make a set: $cards."),
    advanced_only(
        "rule_bonus",
        _RULE,
        "With a set and at least $count matches, you also win a bonus.",
        "With a set and at least $count match, you also win a bonus.",
    ),
    about_steps(
        "rule_bonus_use",
        _RULE,
        "Once all have moved, spend it: go forward $count $steps, or push another "
        "player back as far. Bonuses take effect together.",
        advanced=True,
    ),
    advanced_only(
        "rule_bonus_point",
        "Follows rule_bonus_use. It keeps each choice secret until all are made.",
        "To choose, count to three together. Then point at yourself to go forward, or at the "
        "player that you push.",
        since=3,
    ),
    advanced_only(
        "rule_protected",
        "Without push_finishers.",
        "A $piece that has reached the finish cannot be pushed.",
    ),
    about_steps(
        "rule_twist",
        _RULE,
        "The twist: with a set and too few matches, go back $count $steps instead.",
        advanced=True,
    ),
    advanced_only(
        "rule_twist_stay",
        "For penalty = 0.",
        "The twist: with a set and too few matches, your matches do not move you.",
        since=3,
    ),
    advanced_only(
        "rule_twist_spared",
        "Without penalty_without_match.",
        "If you have no matches at all, there is no twist.",
    ),
    Phrase("rule_crown", _RULE, "At the far end, take your $crown and turn for home."),
    Phrase("rule_carry_over", "For carry_over.", "The rest of that move counts homewards."),
    Phrase("rule_halt", "Without carry_over.", "A move stops when it reaches the far end."),
    Phrase(
        "rule_keep_crown",
        "For keep_crown.",
        "Nobody goes back past the start, or past the far end once they have their $crown.",
    ),
    Phrase(
        "rule_lose_crown",
        "Without keep_crown.",
        "Nobody goes back past the start. If you go back past the far end, you lose your $crown.",
    ),
    Phrase(
        "rule_jumps",
        "For jumps. The board numbers each square, out and back.",
        "Each $step has one number for before you have your $crown, and one for after. If any "
        "move, forward or back, ends on a number where a jump starts, go straight to its end: "
        "$jumps.",
    ),
    Phrase("rule_keep_cards", "Without redeal.", "Pick up the same cards for the next turn."),
    Phrase("rule_redeal", "For redeal.", "Shuffle and deal all the cards again for every turn."),
    Phrase("rule_win", _RULE, "You win if your $piece is home at the end of a turn."),
    Phrase(
        "rule_stays",
        "For overshoot.",
        "You must land exactly on the finish. If your move is too long, stay where you are.",
    ),
    Phrase(
        "rule_bounces",
        "For overshoot.",
        "You must land exactly on the finish. If your move is too long, bounce back by the rest.",
    ),
    Phrase("rule_ties_shared", "For ties.", "Players who finish in the same turn share the win."),
    Phrase(
        "rule_ties_furthest",
        "For ties.",
        "If several finish in the same turn, those who went furthest past the finish win.",
    ),
    Phrase(
        "rule_ties_play_on",
        "For ties.",
        "If the leaders finish level, everyone plays on, counting past the finish, until one "
        "is ahead.",
    ),
    Phrase(
        "rule_turn_limit",
        "For turn_limit.",
        "If nobody has won after turn $turn, the leaders win.",
    ),
    Phrase(
        "example_one_level",
        f"Under a hand, without advanced_level. {_MOVE}",
        "On $picture: $move.",
        since=3,
    ),
)
