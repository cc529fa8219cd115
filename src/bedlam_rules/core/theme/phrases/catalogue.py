"""Every phrase, in English, with a note for translators. Names and placeholders are promised.

Each is a whole sentence or label, so that a translation may order its words as it likes.
"""

from functools import cache
from string import Template

import attrs

from bedlam_rules.core.theme.phrases.forms import OTHER, Forms

THEME_WORDS = {
    "game": "name",
    "timer": "timer.name",
    **{word: f"words.{word}" for word in ("piece", "crown", "step", "steps", "main", "advanced")},
}
"""The placeholders that any phrase may use, and the keys that fill them."""


@attrs.frozen
class Phrase:
    """One phrase. ``one`` is its English for the number 1, where that differs."""

    name: str
    note: str
    other: str
    one: str | None = None
    advanced: bool = False  # whether only the advanced level shows it
    most_repeats: int = 3  # of a placeholder

    @property
    def english(self) -> Forms:
        return (("1", self.one), (OTHER, self.other)) if self.one else ((OTHER, self.other),)

    @property
    def placeholders(self) -> tuple[str, ...]:
        """Its own placeholders, which are those that its English uses."""
        return _own_placeholders(self.other)

    @property
    def number(self) -> str | None:
        """The placeholder that chooses among its forms."""
        return next((it for it in ("count", "turn") if it in self.placeholders), None)


@cache
def _own_placeholders(text: str) -> tuple[str, ...]:
    return tuple(it for it in Template(text).get_identifiers() if it not in THEME_WORDS)


def _steps(name: str, note: str, text: str, *, advanced: bool = False) -> Phrase:
    return Phrase(name, note, text, text.replace("$count $steps", "$count $step"), advanced)


def _cards(name: str, note: str, text: str, *, advanced: bool = False) -> Phrase:
    return Phrase(name, note, text, text.replace(" cards", " card", 1), advanced)


def _joiner(name: str, note: str, text: str) -> Phrase:
    return Phrase(name, note, text, most_repeats=1)  # it is fed its own result, so it must not grow


def _advanced(name: str, note: str, text: str, one: str | None = None) -> Phrase:
    return Phrase(name, note, text, one, advanced=True)


_WHO = "$who is a player's name."
_HELD = "One hand, within revealed. $picture is under the player's piece."
_MOVED = "$picture is on the square where the piece stops."
_RULE = "On the rule sheet."

GROUPS: dict[str, tuple[Phrase, ...]] = {
    "Names and lists": (
        Phrase("seat", "A player who has no name. Seats count from 0.", "Seat $seat"),
        _joiner("list_more", "Adds an item to a list.", "$items, $item"),
        _joiner("list_last", "Adds the last item to a list.", "$items and $item"),
        _joiner("list_clauses", "Joins the hands within revealed.", "$items; $item"),
        Phrase("bot_idle", "The bot that never swaps.", "idle"),
        Phrase("bot_random", "The bot that swaps anything.", "random"),
        Phrase("bot_novice", "The slow and careless bot.", "novice"),
        Phrase("bot_collector", "The bot that keeps its matches.", "collector"),
        Phrase("bot_tactician", "The bot that minds its sets.", "tactician"),
        Phrase("bot_expert", "The strongest bot.", "expert"),
    ),
    "What happens in a game": (
        Phrase("turn_started", "Swapping starts again.", "Turn $turn begins."),
        _cards("called", _WHO, "$who offers $count cards."),
        Phrase("withdrawn", _WHO, "$who withdraws the offer."),
        _cards("swapped", "$who and $other are players.", "$who and $other swap $count cards."),
        Phrase("revealed", "$hands lists the held phrases.", "Time is up, says $timer: $hands."),
        _cards("held", _HELD, "$who has $count $picture cards"),
        _cards(
            "held_bonus",
            _HELD,
            "$who has $count $picture cards and a set, for a bonus",
            advanced=True,
        ),
        _cards(
            "held_twist",
            _HELD,
            "$who has $count $picture cards but a set: the twist",
            advanced=True,
        ),
        _advanced("bonus_chosen", _WHO, "$who has chosen how to use the bonus."),
        _steps(
            "bonus_forward",
            _WHO,
            "$who uses the bonus to move forward $count $steps.",
            advanced=True,
        ),
        _steps(
            "bonus_push",
            "$who pushes the player $other.",
            "$who uses the bonus to push $other's $piece back $count $steps.",
            advanced=True,
        ),
        _steps("moved_forward", _MOVED, "$who's $piece moves forward $count $steps, to $picture."),
        _steps("moved_home", _WHO, "$who's $piece moves forward $count $steps, to the finish."),
        _steps("moved_back", _MOVED, "$who's $piece moves back $count $steps, to $picture."),
        _steps(
            "moved_uncrowned",
            _MOVED,
            "$who's $piece moves back $count $steps, to $picture, and loses its $crown.",
        ),
        Phrase("jumped", "A ladder or a snake. The move follows.", "$who's $piece takes a jump."),
        Phrase("crowned", _WHO, "$who's $piece reaches the far end and gets its $crown."),
        Phrase("won", _WHO, "$who wins!"),
        Phrase("won_shared", "$who is a list of players.", "$who share the win!"),
    ),
    "Boards and commentary": (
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
        _advanced(
            "matches_bonus", "A label beside a hand.", "$count x $picture and a set: a bonus"
        ),
        _advanced(
            "matches_twist", "A label beside a hand.", "$count x $picture but a set: the twist"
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
    ),
    "Refusals": (
        Phrase("refused_not_allowed", "Only the host may.", "That is not yours to do."),
        Phrase("refused_wrong_phase", "Too early or too late.", "You cannot do that now."),
        Phrase("refused_unknown_seat", "No such seat.", "There is no such player."),
        Phrase("refused_same_seat", "One's own seat.", "Choose another player, not yourself."),
        Phrase("refused_no_call", "Taken, withdrawn or never made.", "That offer is not open."),
        _advanced("refused_no_bonus", "None won, or used already.", "You have no bonus to use."),
        _advanced(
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
    ),
    "Playing on a screen": (
        Phrase("your_seat", "Greets a player in the terminal.", "You are $who. Type ? for help."),
        Phrase("your_hand", "A heading.", "Your hand"),
        Phrase("collect", "$picture is under the player's piece.", "Collect: $picture"),
        Phrase(
            "chances_left",
            "The terminal counts time in chances to act.",
            "$count chances left",
            "$count chance left",
        ),
        Phrase(
            "help_call", "Beside an example.", "offer cards, by number or by the start of a name"
        ),
        Phrase("help_accept", "Beside an example.", "give cards for what that seat offers"),
        Phrase("help_withdraw", "Beside an example.", "take back your offer"),
        Phrase("help_pass", "A line of help.", "An empty line lets a chance pass. Ctrl-C leaves."),
        Phrase(
            "unknown_card",
            "$typed is what the player typed.",
            'No card left in your hand is "$typed".',
        ),
        Phrase("unclear_card", "$cards is a list.", '"$typed" fits $cards. Type more of the name.'),
        Phrase("saved", "$file is a file's name.", "The game is saved in $file."),
        _advanced("choose_bonus", "Above the options.", "You have won a bonus. Choose one:"),
        _steps("option_forward", "A use of a bonus.", "Move forward $count $steps", advanced=True),
        _steps("option_push", "A use of a bonus.", "Push $who back $count $steps", advanced=True),
        Phrase("button_call", "Offers the picked cards.", "Offer $count"),
        Phrase("button_accept", "Takes up an offer.", "Swap $count"),
        Phrase("button_withdraw", "Takes back an offer.", "Take back"),
        Phrase("button_new_room", "Makes a room for friends to join.", "New game"),
        Phrase("button_join", "Takes a seat in a room.", "Join"),
        Phrase("button_start", "Deals the cards.", "Start the game"),
        Phrase("button_again", "After a game.", "Play again"),
        Phrase("your_name", "Labels a box to type in.", "Your name"),
        Phrase("players", "Labels a number of players.", "Players"),
        Phrase("level", "Labels the choice of level.", "Level"),
        Phrase("bot", "Names a seat that a bot plays.", "Bot $seat"),
        Phrase("away", "Marks a player who has left.", "away"),
        Phrase("invite", "Above a room's link.", "Send friends this link. Bots fill empty seats."),
        Phrase("pick_cards", "A hint.", "Tap cards, then offer them or take up an offer."),
        Phrase("reconnecting", "The connection is lost.", "Reconnecting..."),
        Phrase("no_room", "A link that leads nowhere.", "This game is full, or is no longer here."),
    ),
    "The printed box": (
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
        Phrase("column_matches", "Heads the scoring table.", "Matches"),
        _advanced("column_no_set", "Heads the scoring table.", "$advanced, no set"),
        _advanced("column_set", "Heads the scoring table.", "$advanced, with a set"),
        Phrase("score_stay", "In the scoring table.", "stay"),
        Phrase("score_forward", "In the scoring table.", "forward $count"),
        Phrase("score_back", "In the scoring table.", "back $count"),
        _advanced("score_bonus", "$move is one of the score phrases.", "$move, and a bonus"),
        Phrase("example", "Under a hand. $move is a score phrase.", "$level, on $picture: $move."),
    ),
    "The rule sheet": (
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
        Phrase("rule_lane", _RULE, "Choose a lane each, and put your $piece on its first $step."),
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
        _cards(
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
        Phrase("rule_moves", "For moves.", "The table shows how far your matches take you."),
        Phrase("rule_wild", "$card is an extra.", "$card is wild: it is always a match."),
        _steps(
            "rule_extra_forward",
            "$card is an extra.",
            "Each $card in your hand adds $count $steps to your move.",
        ),
        _steps(
            "rule_extra_back",
            "$card is an extra.",
            "Each $card in your hand takes $count $steps off your move.",
        ),
        Phrase("rule_extra_blank", "$card is an extra.", "$card never matches anything."),
        _advanced(
            "rule_advanced", "Opens the rules of that level.", "For a harder game, add these."
        ),
        _advanced(
            "rule_match_cap",
            _RULE,
            "No more than $count matches count.",
            "No more than $count match counts.",
        ),
        _advanced(
            "rule_set", _RULE, "$count or more cards alike are a set, unless they are matches."
        ),
        _advanced(
            "rule_exact_set",
            "For exact_set.",
            "Exactly $count cards alike are a set, unless they are matches.",
        ),
        _advanced("rule_set_extras", "$cards lists the extras.", "These never make a set: $cards."),
        _advanced(
            "rule_bonus",
            _RULE,
            "With a set and at least $count matches, you also win a bonus.",
            "With a set and at least $count match, you also win a bonus.",
        ),
        _steps(
            "rule_bonus_use",
            _RULE,
            "Once all have moved, spend it in secret: go forward $count $steps, or push another "
            "player back as far. Bonuses take effect together.",
            advanced=True,
        ),
        _advanced(
            "rule_protected",
            "Without push_finishers.",
            "A $piece that has reached the finish cannot be pushed.",
        ),
        _steps(
            "rule_twist",
            _RULE,
            "The twist: with a set and too few matches, go back $count $steps instead.",
            advanced=True,
        ),
        _advanced(
            "rule_twist_spared",
            "Without penalty_without_match.",
            "The twist spares a hand with no match at all.",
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
            "Nobody goes back past the start. If you go back past the far end, "
            "you lose your $crown.",
        ),
        Phrase(
            "rule_jumps",
            "For jumps. The board numbers each square, out and back.",
            "If a move ends where a jump starts, go straight on to the number that it shows. "
            "Each jump works only on the way out, or only on the way home: $jumps.",
        ),
        Phrase("rule_keep_cards", "Without redeal.", "Pick up the same cards for the next turn."),
        Phrase(
            "rule_redeal", "For redeal.", "Shuffle and deal all the cards again for every turn."
        ),
        Phrase("rule_win", _RULE, "You win if your $piece is home at the end of a turn."),
        Phrase(
            "rule_stays",
            "For overshoot.",
            "You must land exactly on the finish. If your move is too long, stay where you are.",
        ),
        Phrase(
            "rule_bounces",
            "For overshoot.",
            "You must land exactly on the finish. If your move is too long, "
            "bounce back by the rest.",
        ),
        Phrase(
            "rule_ties_shared", "For ties.", "Players who finish in the same turn share the win."
        ),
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
    ),
}
PHRASES = {phrase.name: phrase for group in GROUPS.values() for phrase in group}
