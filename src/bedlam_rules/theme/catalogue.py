"""Every phrase, in English, with a note for translators. Names and placeholders are promised.

Each is a whole sentence or label, so that a translation may order its words as it likes.
"""

import re
from functools import cache
from string import Template
from typing import TypeAlias

import attrs

from bedlam_rules.theme.rules import RULES

Forms: TypeAlias = tuple[tuple[str, str], ...]
"""Pairs of a number form and its text, in the order in which they are tried."""

OTHER = "other"

THEME_WORDS = {
    "game": "name",
    "timer": "timer.name",
    **{word: f"words.{word}" for word in ("piece", "crown", "step", "steps", "main", "advanced")},
}
"""The placeholders that any phrase may use, and the keys that fill them."""
_UNSPACED = "\u0e00-\u0eff\u3040-\u9fff"  # Thai, Lao, Japanese and Chinese
_WORD = rf"[{_UNSPACED}]|[^\W\d_]+"  # slow to compile, so that waits until it is used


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
    def has_words(self) -> bool:
        """Whether there is anything in it to translate, beyond placeholders and signs."""
        return count_words(self.other) > 0

    @property
    def number(self) -> str | None:
        """The placeholder that chooses among its forms."""
        return next((name for name in ("count", "turn") if name in self.placeholders), None)


def count_words(wording: str) -> int:
    """Count a phrase's own words. In a script that has no spaces, each character is one."""
    return len(re.findall(_WORD, Template.pattern.sub(" ", wording)))


@cache
def _own_placeholders(text: str) -> tuple[str, ...]:
    return tuple(name for name in Template(text).get_identifiers() if name not in THEME_WORDS)


def about_steps(name: str, note: str, text: str, *, advanced: bool = False) -> Phrase:
    """A phrase with "$count $steps" in it, which reads "$count $step" for one."""
    one = text.replace("$count $steps", "$count $step")
    return Phrase(name, note, text, one, advanced)


def about_cards(name: str, note: str, text: str, *, advanced: bool = False) -> Phrase:
    """A phrase with "cards" in it, which reads "card" for one."""
    return Phrase(name, note, text, text.replace(" cards", " card", 1), advanced)


def joiner(name: str, note: str, text: str) -> Phrase:
    """A phrase that adds to a list. It is fed its own result, so it must not repeat that."""
    return Phrase(name, note, text, most_repeats=1)


def advanced_only(name: str, note: str, text: str, one: str | None = None) -> Phrase:
    """A phrase that only the advanced level shows."""
    return Phrase(name, note, text, one, advanced=True)


_WHO = "$who is a player's name."
_HELD = "One hand, within revealed. $picture is under the player's piece."
_HELD_WILD = "As held, for a hand in which some of the matches are wild cards."
_WILD_LABEL = "A label beside a hand in which some of the matches are wild cards."
_MOVED = "$picture is on the square where the piece stops."

NAMES = (
    Phrase("seat", "A player who has no name. Seats count from 0.", "Seat $seat"),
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
        "held_bonus", _HELD, "$who has $count $picture cards and a set, for a bonus", advanced=True
    ),
    about_cards(
        "held_twist", _HELD, "$who has $count $picture cards but a set: the twist", advanced=True
    ),
    Phrase(
        "held_wild",
        _HELD_WILD,
        "$who has $count matches for $picture",
        "$who has $count match for $picture",
    ),
    advanced_only(
        "held_wild_bonus",
        _HELD_WILD,
        "$who has $count matches for $picture and a set, for a bonus",
        "$who has $count match for $picture and a set, for a bonus",
    ),
    advanced_only(
        "held_wild_twist",
        _HELD_WILD,
        "$who has $count matches for $picture but a set: the twist",
        "$who has $count match for $picture but a set: the twist",
    ),
    advanced_only("bonus_chosen", _WHO, "$who has chosen how to use the bonus."),
    about_steps(
        "bonus_forward", _WHO, "$who uses the bonus to move forward $count $steps.", advanced=True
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
    Phrase("matches_wild", _WILD_LABEL, "$count matches for $picture", "$count match for $picture"),
    advanced_only(
        "matches_wild_bonus",
        _WILD_LABEL,
        "$count matches for $picture and a set: a bonus",
        "$count match for $picture and a set: a bonus",
    ),
    advanced_only(
        "matches_wild_twist",
        _WILD_LABEL,
        "$count matches for $picture but a set: the twist",
        "$count match for $picture but a set: the twist",
    ),
    Phrase("your_hand", "A heading.", "Your hand"),
    Phrase("collect", "$picture is under the player's piece.", "Collect: $picture"),
    advanced_only("choose_bonus", "Above the options.", "You have won a bonus. Choose one:"),
    about_steps("option_forward", "A use of a bonus.", "Move forward $count $steps", advanced=True),
    about_steps("option_push", "A use of a bonus.", "Push $who back $count $steps", advanced=True),
    Phrase("offering", "A label beside a player who has called.", "offers $count"),
    Phrase("jumps", "$jumps is a list such as 4>7, 15>12.", "Jumps: $jumps"),
    Phrase(
        "unfinished", "A game that was cut off.", "The record ends in turn $turn, with no winner."
    ),
)

REFUSALS = (
    Phrase("refused_not_allowed", "Only the host may.", "That is not yours to do."),
    Phrase("refused_wrong_phase", "Too early or too late.", "You cannot do that now."),
    Phrase("refused_unknown_seat", "No such seat.", "There is no such player."),
    Phrase("refused_same_seat", "One's own seat.", "Choose another player, not yourself."),
    Phrase("refused_no_call", "Taken, withdrawn or never made.", "There is no such offer now."),
    advanced_only("refused_no_bonus", "None won, or used already.", "You have no bonus to use."),
    advanced_only(
        "refused_protected_piece", "Pushing a finisher.", "A $piece at the finish cannot be pushed."
    ),
    Phrase("refused_empty_swap", "No cards.", "Pick at least one card."),
    Phrase("refused_unequal_swap", "The wrong number.", "Give as many cards as are on offer."),
    Phrase("refused_unknown_picture", "No such card.", "This game has no such card."),
    Phrase("refused_not_in_hand", "Cards not held.", "You do not hold those cards."),
    Phrase("refused_too_many_cards", "Over the swap limit.", "That is too many for one swap."),
    Phrase("refused_mixed_cards", "Not alike.", "The pictures that you give must be alike."),
)


_SQUARE = "$picture is on the square where the piece stood."
_MOVE = "$move is score_forward, score_back or score_stay."
_SET = "The set is $alike cards of $picture."
_TOTAL = "Sums up the cards."

EXPLANATIONS = (
    Phrase("why_matches", _SQUARE, "$count cards match $picture.", "$count card matches $picture."),
    Phrase("why_no_match", _SQUARE, "No card matches $picture."),
    about_cards("why_wild", "Follows why_matches.", "That includes $count wild cards."),
    advanced_only(
        "why_cap", "For match_cap.", "Only $count matches count.", "Only $count match counts."
    ),
    advanced_only(
        "why_twist",
        f"{_SET} {_MOVE}",
        "But $alike $picture cards are a set, which is safe only with $count matches: $move.",
        "But $alike $picture cards are a set, which is safe only with $count match: $move.",
    ),
    Phrase(
        "why_moves",
        f"For moves. {_MOVE}",
        "For $count matches, the scoring table says: $move.",
        "For $count match, the scoring table says: $move.",
    ),
    about_cards(
        "why_extra",
        f"$card is an extra. {_MOVE}",
        "Holding $count $card cards changes the move: $move.",
    ),
    about_steps("why_forward", _TOTAL, "So the move is $count $steps forward."),
    about_steps("why_back", _TOTAL, "So the move is $count $steps back."),
    Phrase("why_no_move", _TOTAL, "So the cards give no move."),
    advanced_only(
        "why_bonus", _SET, "With those matches, the set of $alike $picture cards wins a bonus."
    ),
    Phrase("why_halted", "Without carry_over.", "The $piece must stop at the far end."),
    Phrase(
        "why_too_far", "For overshoot.", "The $piece must land exactly on the finish, so it stays."
    ),
    Phrase(
        "why_bounced",
        "For overshoot.",
        "The $piece must land exactly on the finish, so it bounces back by the rest.",
    ),
    Phrase(
        "why_kept_crown",
        "For keep_crown.",
        "The $piece has its $crown, so it cannot go back past the far end.",
    ),
    Phrase(
        "why_at_start",
        "The piece was on the start, or stopped there.",
        "The $piece cannot go back past the start.",
    ),
    Phrase("why_jump", f"For jumps. {_MOVE}", "The $piece lands on a jump: $move."),
    Phrase(
        "why_play_on",
        "For ties.",
        "The $piece is home, but the leaders are level, so everyone plays on.",
    ),
)


TERMINAL = (
    Phrase("your_seat", "Greets a player in the terminal.", "You are $who. Type ? for help."),
    Phrase(
        "chances_left",
        "The terminal counts time in chances to act.",
        "$count chances left",
        "$count chance left",
    ),
    Phrase("help_call", "Beside an example.", "offer cards, by number or by the start of a name"),
    Phrase("help_accept", "Beside an example.", "give cards for what that seat offers"),
    Phrase("help_withdraw", "Beside an example.", "take back your offer"),
    Phrase("help_pass", "A line of help.", "An empty line lets a chance pass. Ctrl-C leaves."),
    Phrase(
        "unknown_card", "$typed is what the player typed.", 'No card left in your hand is "$typed".'
    ),
    Phrase("unclear_card", "$cards is a list.", '"$typed" fits $cards. Type more of the name.'),
    Phrase("saved", "$file is a file's name.", "The game is saved in $file."),
)

BROWSER = (
    Phrase("button_call", "Offers the picked cards.", "Offer $count"),
    Phrase("button_accept", "Takes up an offer.", "Swap $count"),
    Phrase("button_withdraw", "Takes back an offer.", "Take back"),
    Phrase("button_new_room", "Makes a room for friends to join.", "New game"),
    Phrase("button_join", "Takes a seat in a room.", "Join"),
    Phrase("button_start", "Deals the cards.", "Start the game"),
    Phrase("button_again", "After a game.", "Play again"),
    Phrase("your_name", "Labels a box to type in.", "Your name"),
    Phrase("level", "Labels the choice of level.", "Level"),
    Phrase("bot", "Names a seat that a bot plays.", "Bot $seat"),
    Phrase("away", "Marks a player who has left.", "away"),
    Phrase("invite", "Above a room's link.", "Send friends this link. Bots fill empty seats."),
    Phrase("pick_cards", "A hint.", "Tap the cards that you do not want, then swap them."),
    Phrase("reconnecting", "The connection is lost.", "Reconnecting..."),
    Phrase(
        "guide_ring",
        "Beside a square with a ring round it.",
        "The ring marks your $piece. Each card with that picture moves you on when time is up.",
    ),
    Phrase(
        "guide_offer",
        "Beside the back of a card with a number on it.",
        "Someone offers this many cards. Give the same number to swap now, or make your own offer.",
    ),
    Phrase(
        "guide_crown",
        "Beside the mark of a piece that has turned for home.",
        "This is your $crown. Get it at the far end, and then be the first back home.",
    ),
    advanced_only(
        "guide_set",
        "On the main button, while the hand would earn the twist.",
        "Break up that set, or collect more matches.",
    ),
    Phrase("button_help", "Shows the rules.", "How to play"),
    Phrase("button_menu", "Shows the room's link, and the way out.", "Invite or leave"),
    Phrase("button_close", "Puts the rules or the menu away.", "Close"),
    Phrase("button_copy", "Copies the room's link.", "Copy link"),
    Phrase("button_share", "Passes the link to another app.", "Share"),
    Phrase("button_leave", "Gives up a seat.", "Leave this game"),
    Phrase("button_watch", "Enters a room without a seat.", "Just watch"),
    Phrase("button_return", "On the front page.", "Back to your game"),
    Phrase("button_claim", "Takes back a seat in another browser.", "I am $who"),
    Phrase("button_play_here", "Under seat_elsewhere.", "Play here"),
    Phrase("button_next", "Ends the pause between turns.", "Next turn"),
    Phrase("button_done", "Ends the swapping, once all tap it. Keep it short.", "Done swapping"),
    Phrase(
        "guide_done",
        "Beside button_done.",
        "Tap this to keep your hand as it is. Once everyone has, the timer skips to its end.",
    ),
    Phrase("ready", "Marks a player who has tapped button_done or button_next.", "ready"),
    Phrase("get_ready", "Above the countdown to the first turn.", "Get ready!"),
    Phrase("offer_gone", "The offer that the player wanted.", "That offer has gone."),
    advanced_only("option_no_move", "Under a use of a bonus.", "That $piece will not move."),
    Phrase("use_keys", "Labels a tick box.", "Keyboard shortcuts"),
    Phrase("record_of_game", "A link in the menu.", "Download the record of game $number"),
    Phrase(
        "invite_to_watch", "In place of invite, in a full room.", "Friends can watch at this link."
    ),
    Phrase("game_stalled", "In a game.", "The timer has stopped. Make an offer to play on."),
    Phrase("not_logged_in", "In another site's app.", "Log in to play."),
    Phrase(
        "old_browser",
        "In place of the game.",
        "This browser is too old for the game. Update it, or try another.",
    ),
    Phrase(
        "screen_timer",
        "In the help, for rule_timer.",
        "For $count seconds, everybody swaps at once, as often as they like.",
        "For $count second, everybody swaps at once, as often as they like.",
    ),
    Phrase(
        "screen_matches",
        "In the help, for rule_matches.",
        "When time is up, all hands are shown. Your matches have the picture in your ring.",
    ),
    Phrase(
        "screen_jumps",
        "In the help, for rule_jumps.",
        "If you stop on a $step with a green or red number, you jump on or back by that many.",
    ),
    Phrase("screen_keep_cards", "In the help.", "You keep your cards for the next turn."),
    Phrase("screen_redeal", "In the help.", "You get a new hand for every turn."),
    Phrase("button_record", "After a game.", "Download the record"),
    Phrase("bots", "Labels the choice of how well bots play.", "Bots"),
    Phrase("you", "Marks the player's own name.", "you"),
    Phrase("on_offer", "Labels the numbers of cards that others offer.", "On offer"),
    Phrase("offer_open", "While nobody has taken it.", "Your own offer is waiting."),
    Phrase("card_offered", "Marks a card. Keep it short.", "offered"),
    Phrase("card_new", "Marks a card just received. Keep it short.", "new"),
    advanced_only("card_set", "Marks a card that is in a set. Keep it short.", "set"),
    Phrase("pick_count", "To take up an offer.", "Pick $count cards.", "Pick $count card."),
    Phrase(
        "keys",
        "Shown where there is a keyboard. Each card shows its key.",
        "Keys: numbers pick cards, Enter swaps, Backspace takes back.",
    ),
    Phrase("waiting_for", "$who is one player, or a list.", "Waiting for $who..."),
    advanced_only(
        "bonus_timed_out", "The bonus then moves $who forward.", "$who did not choose in time."
    ),
    Phrase("swaps", "Beside a player, after a game.", "$count swaps", "$count swap"),
    Phrase("stood_in", "On coming back.", "A bot played for you while you were away."),
    Phrase(
        "invite_local",
        "In place of invite. Keep the option as it is.",
        "Only this computer can open this link. To let friends in, start the host with "
        "--host 0.0.0.0.",
    ),
    Phrase("room_full", "At the door.", "Every seat is taken, but you can watch."),
    Phrase(
        "room_unknown", "At the door.", "There is no game at this link. Check that it is whole."
    ),
    Phrase("seat_lost", "At the door.", "Your seat has gone to someone else."),
    Phrase(
        "seat_in_use",
        "At the door, under a name that is taken.",
        "Someone of that name is playing. If it is you, close the other page to get your seat.",
    ),
    Phrase(
        "seat_removed",
        "At the door.",
        "You were away, so you were removed from the lobby. You can join again.",
    ),
    Phrase(
        "seat_was_claimed",
        "On coming back.",
        "While you were away, someone used your seat from another browser.",
    ),
    Phrase("claim_refused", "At the door.", "The players did not agree that the seat is yours."),
    Phrase(
        "wait_for_turn",
        "To someone who comes in the middle of a game.",
        "You will get your seat when the next turn starts. Until then, its cards stay secret.",
    ),
    Phrase(
        "wait_for_yes",
        "After button_claim. $who is one player, or a list.",
        "Waiting for $who to agree that the seat is yours.",
    ),
    Phrase(
        "wait_for_absence",
        "After button_claim, when nobody is there to agree.",
        "You can have this seat once $who has been gone for a minute.",
    ),
    Phrase(
        "ask_claim",
        "Above button_yes and button_no.",
        "Someone in another browser says that they are $who. Let them have that seat?",
    ),
    Phrase(
        "ask_leave",
        "Above button_yes and button_no.",
        "Leave this game? Someone else may then take your seat.",
    ),
    Phrase("button_yes", "Answers a question.", "Yes"),
    Phrase("button_no", "Answers a question.", "No"),
    Phrase("button_remove", "In the lobby, for someone who is away.", "Remove $who"),
    Phrase("news_joined", "In the news.", "$who has joined."),
    Phrase("news_took_over", "In the news.", "$who takes over from $other."),
    Phrase("news_left", "In the news.", "$who is no longer playing."),
    Phrase("news_claimed", "In the news.", "$who is now playing from another browser."),
    Phrase("news_unclaimed", "In the news.", "$who is no longer playing from the other browser."),
    Phrase(
        "seat_elsewhere",
        "When the seat has another page.",
        "You are playing in another tab, or on another device.",
    ),
    Phrase("tap_stale", "A slow connection.", "That tap took too long to arrive. Try again."),
    Phrase(
        "host_busy", "The database has failed.", "The host cannot save just now. Nothing is lost."
    ),
    Phrase("too_many_rooms", "A limit.", "This host has too many games. Try again later."),
    Phrase("too_many_watchers", "A limit.", "Too many people are watching this game."),
    Phrase(
        "wrong_origin",
        "Behind a proxy. Keep the option as it is.",
        "The host does not know this address. Start it with --public-url and this address.",
    ),
)


_RULE = "On the rule sheet."

BOX = (
    Phrase(
        "print_note",
        "Above the pages, and on the page of pieces.",
        "Print at actual size: pages 1 to $count on both sides, flipped on the long edge, "
        "and the rest on one side.",
    ),
    Phrase("start", "Marks the first square.", "Start"),
    Phrase("finish", "Marks the same square, for the way home.", "Finish"),
    Phrase("far_end", "Marks the last square.", "Far end"),
    Phrase("wild", "Marks a card that is always a match.", "Wild"),
    Phrase("players", "Labels a number of players.", "Players"),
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
    Phrase("heading_notes", "Above the theme's own notes.", "In this edition"),
    Phrase("heading_examples", _RULE, "Examples"),
    Phrase(
        "arrows",
        "For jumps. On the printed rule sheet, after rule_jumps.",
        "Each jump is an arrow on the board. Any that starts at a $crown is for the way home.",
    ),
    Phrase("lanes_to_use", "Labels a row under each number of players.", "Lanes to use"),
    Phrase("column_matches", "Heads the scoring table.", "Matches"),
    Phrase("column_move", "Heads the scoring table of a game with one level.", "Move"),
    advanced_only("column_no_set", "Heads the scoring table.", "$advanced, no set"),
    advanced_only("column_set", "Heads the scoring table.", "$advanced, with a set"),
    Phrase("score_stay", "In the scoring table.", "stay"),
    Phrase("score_forward", "In the scoring table.", "forward $count"),
    Phrase("score_back", "In the scoring table.", "back $count"),
    advanced_only("score_bonus", "$move is one of the score phrases.", "$move, and a bonus"),
    Phrase("example", "Under a hand. $move is a score phrase.", "$level, on $picture: $move."),
)


RULE_SHEET = (
    joiner("list_more", "Adds an item to a list.", "$items, $item"),
    joiner("list_last", "Adds the last item to a list.", "$items and $item"),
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
    ),
    Phrase(
        "rule_lane",
        _RULE,
        "Draw lots for the lanes, and put your $piece on the first $step of yours.",
    ),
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
    ),
    Phrase("rule_move_for_more", f"Follows rule_move_for. {_MOVE}", "$count or more: $move."),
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
        "If several finish in the same turn, those with the most $steps of their move left over "
        "win.",
    ),
    Phrase(
        "rule_ties_play_on",
        "For ties.",
        "If several finish in the same turn, the one with the most $steps of their move left over "
        "wins. If the leaders are level, everyone plays on until one is ahead.",
    ),
    Phrase(
        "rule_past_finish",
        "Follows rule_ties_play_on.",
        "While you play on, a $piece that is home stays on its first $step, and you collect that "
        "picture. Write down your left-over $steps, and add each later move to them.",
    ),
    *(
        Phrase(f"rule_{name}", f"For {name}.", rule.sheet.text, rule.sheet.one)
        for name, rule in RULES.items()
        if rule.sheet
    ),
    Phrase(
        "example_one_level", f"Under a hand, without advanced_level. {_MOVE}", "On $picture: $move."
    ),
)


GROUPS: dict[str, tuple[Phrase, ...]] = {
    "On paper and in the browser: the rules": RULE_SHEET,
    "On paper and in the browser: labels and headings": BOX,
    "On any screen: players and bots": NAMES,
    "On any screen: what happens in a game": EVENTS,
    "On any screen: boards and hands": COMMENTARY,
    "On any screen: why a piece moved": EXPLANATIONS,
    "On any screen: refusals": REFUSALS,
    "Only in the browser": BROWSER,
    "Only in the terminal": TERMINAL,
}
PHRASES = {phrase.name: phrase for group in GROUPS.values() for phrase in group}


RETIRED_PHRASES = {"no_room"}
"""Nothing shows these now. A theme that has them still opens."""
