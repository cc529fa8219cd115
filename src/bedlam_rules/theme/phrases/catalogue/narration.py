"""Phrases that tell a game as it goes: names, events, commentary and refusals."""

from bedlam_rules.theme.phrases.phrase import (
    Phrase,
    about_cards,
    about_steps,
    advanced_only,
    joiner,
)

_WHO = "$who is a player's name."
_HELD = "One hand, within revealed. $picture is under the player's piece."
_HELD_WILD = "As held, for a hand in which some of the matches are wild cards."
_WILD_LABEL = "A label beside a hand in which some of the matches are wild cards."
_MOVED = "$picture is on the square where the piece stops."

NAMES = (
    Phrase("seat", "A player who has no name. Seats count from 0.", "Seat $seat"),
    joiner("list_more", "Adds an item to a list.", "$items, $item"),
    joiner("list_last", "Adds the last item to a list.", "$items and $item"),
    joiner("list_clauses", "Joins the hands within revealed.", "$items; $item"),
    Phrase("bot_idle", "The bot that never swaps.", "idle"),
    Phrase("bot_random", "The bot that swaps anything.", "random"),
    Phrase("bot_novice", "The slow and careless bot.", "novice"),
    Phrase("bot_collector", "The bot that keeps its matches.", "collector"),
    Phrase("bot_tactician", "The bot that minds its sets.", "tactician"),
    Phrase("bot_expert", "The strongest bot.", "expert"),
)

EVENTS = (
    Phrase("turn_started", "Swapping starts again.", "Turn $turn begins."),
    about_cards("called", _WHO, "$who offers $count cards."),
    Phrase("withdrawn", _WHO, "$who withdraws the offer."),
    about_cards("swapped", "$who and $other are players.", "$who and $other swap $count cards."),
    Phrase("revealed", "$hands lists the held phrases.", "Time is up, says $timer: $hands."),
    about_cards("held", _HELD, "$who has $count $picture cards"),
    about_cards(
        "held_bonus",
        _HELD,
        "$who has $count $picture cards and a set, for a bonus",
        advanced=True,
    ),
    about_cards(
        "held_twist",
        _HELD,
        "$who has $count $picture cards but a set: the twist",
        advanced=True,
    ),
    Phrase(
        "held_wild",
        _HELD_WILD,
        "$who has $count matches for $picture",
        "$who has $count match for $picture",
        since=3,
    ),
    advanced_only(
        "held_wild_bonus",
        _HELD_WILD,
        "$who has $count matches for $picture and a set, for a bonus",
        "$who has $count match for $picture and a set, for a bonus",
        since=3,
    ),
    advanced_only(
        "held_wild_twist",
        _HELD_WILD,
        "$who has $count matches for $picture but a set: the twist",
        "$who has $count match for $picture but a set: the twist",
        since=3,
    ),
    advanced_only("bonus_chosen", _WHO, "$who has chosen how to use the bonus."),
    about_steps(
        "bonus_forward",
        _WHO,
        "$who uses the bonus to move forward $count $steps.",
        advanced=True,
    ),
    about_steps(
        "bonus_push",
        "$who pushes the player $other.",
        "$who uses the bonus to push $other's $piece back $count $steps.",
        advanced=True,
    ),
    about_steps("moved_forward", _MOVED, "$who's $piece moves forward $count $steps, to $picture."),
    about_steps("moved_home", _WHO, "$who's $piece moves forward $count $steps, to the finish."),
    about_steps("moved_back", _MOVED, "$who's $piece moves back $count $steps, to $picture."),
    about_steps(
        "moved_uncrowned",
        _MOVED,
        "$who's $piece moves back $count $steps, to $picture, and loses its $crown.",
    ),
    Phrase("jumped", "A ladder or a snake. The move follows.", "$who's $piece takes a jump."),
    Phrase("crowned", _WHO, "$who's $piece reaches the far end and gets its $crown."),
    Phrase("won", _WHO, "$who wins!"),
    Phrase("won_shared", "$who is a list of players.", "$who share the win!"),
)

COMMENTARY = (
    Phrase("title", "$level is the level's name.", "$game: $level, $count players"),
    Phrase(
        "seeded",
        "$seed is the number that repeats a game. $bots is a list.",
        "Seed $seed. From seat 0, the bots are: $bots.",
    ),
    Phrase("turn", "A heading.", "Turn $turn"),
    Phrase(
        "time_up",
        "Sums up a turn's swapping.",
        "After $count swaps, $timer stops.",
        "After $count swap, $timer stops.",
    ),
    Phrase("matches", "A label beside a hand.", "$count x $picture"),
    advanced_only(
        "matches_bonus", "A label beside a hand.", "$count x $picture and a set: a bonus"
    ),
    advanced_only(
        "matches_twist", "A label beside a hand.", "$count x $picture but a set: the twist"
    ),
    Phrase(
        "matches_wild",
        _WILD_LABEL,
        "$count matches for $picture",
        "$count match for $picture",
        since=3,
    ),
    advanced_only(
        "matches_wild_bonus",
        _WILD_LABEL,
        "$count matches for $picture and a set: a bonus",
        "$count match for $picture and a set: a bonus",
        since=3,
    ),
    advanced_only(
        "matches_wild_twist",
        _WILD_LABEL,
        "$count matches for $picture but a set: the twist",
        "$count match for $picture but a set: the twist",
        since=3,
    ),
    Phrase("offering", "A label beside a player who has called.", "offers $count"),
    Phrase("jumps", "$jumps is a list such as 4>7, 15>12.", "Jumps: $jumps"),
    Phrase(
        "unfinished",
        "A game that was cut off.",
        "The record ends in turn $turn, with no winner.",
    ),
    Phrase("start", "Marks the first square.", "Start"),
    Phrase("finish", "Marks the same square, for the way home.", "Finish"),
    Phrase("far_end", "Marks the last square.", "Far end"),
    Phrase("wild", "Marks a card that is always a match.", "Wild"),
)

REFUSALS = (
    Phrase("refused_not_allowed", "Only the host may.", "That is not yours to do."),
    Phrase("refused_wrong_phase", "Too early or too late.", "You cannot do that now."),
    Phrase("refused_unknown_seat", "No such seat.", "There is no such player."),
    Phrase("refused_same_seat", "One's own seat.", "Choose another player, not yourself."),
    Phrase("refused_no_call", "Taken, withdrawn or never made.", "There is no such offer now."),
    advanced_only("refused_no_bonus", "None won, or used already.", "You have no bonus to use."),
    advanced_only(
        "refused_protected_piece",
        "Pushing a finisher.",
        "A $piece at the finish cannot be pushed.",
    ),
    Phrase("refused_empty_swap", "No cards.", "Pick at least one card."),
    Phrase("refused_unequal_swap", "The wrong number.", "Give as many cards as are on offer."),
    Phrase("refused_unknown_picture", "No such card.", "This game has no such card."),
    Phrase("refused_not_in_hand", "Cards not held.", "You do not hold those cards."),
    Phrase("refused_too_many_cards", "Over the swap limit.", "That is too many for one swap."),
    Phrase("refused_mixed_cards", "Not alike.", "The pictures that you give must be alike."),
)
