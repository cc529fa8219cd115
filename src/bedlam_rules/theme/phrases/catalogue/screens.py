"""Phrases for playing in a terminal or a browser."""

from bedlam_rules.theme.phrases.phrase import Phrase, about_steps, advanced_only


def _in_browser(name: str, note: str, text: str, one: str | None = None) -> Phrase:
    return Phrase(name, note, text, one, since=3)


SCREENS = (
    Phrase("your_seat", "Greets a player in the terminal.", "You are $who. Type ? for help."),
    Phrase("your_hand", "A heading.", "Your hand"),
    Phrase("collect", "$picture is under the player's piece.", "Collect: $picture"),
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
        "unknown_card",
        "$typed is what the player typed.",
        'No card left in your hand is "$typed".',
    ),
    Phrase("unclear_card", "$cards is a list.", '"$typed" fits $cards. Type more of the name.'),
    Phrase("saved", "$file is a file's name.", "The game is saved in $file."),
    advanced_only("choose_bonus", "Above the options.", "You have won a bonus. Choose one:"),
    about_steps("option_forward", "A use of a bonus.", "Move forward $count $steps", advanced=True),
    about_steps("option_push", "A use of a bonus.", "Push $who back $count $steps", advanced=True),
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
    Phrase("pick_cards", "A hint.", "Tap the cards that you do not want, then swap them."),
    Phrase("reconnecting", "The connection is lost.", "Reconnecting..."),
    Phrase("no_room", "A link that leads nowhere.", "This game is full, or is no longer here."),
    _in_browser(
        "guide_ring",
        "Beside a square with a ring round it.",
        "The ring marks your $piece. Each card with that picture moves you on when time is up.",
    ),
    _in_browser(
        "guide_offer",
        "Beside the back of a card with a number on it.",
        "Someone offers this many cards. Give the same number to swap now, or make your own offer.",
    ),
    _in_browser(
        "guide_crown",
        "Beside the mark of a piece that has turned for home.",
        "This is your $crown. Get it at the far end, and then be the first back home.",
    ),
    advanced_only(
        "guide_set",
        "On the main button, while the hand would earn the twist.",
        "Break up that set, or collect more matches.",
        since=3,
    ),
    _in_browser("button_help", "Shows the rules.", "How to play"),
    _in_browser("button_menu", "Shows the room's link, and the way out.", "Invite or leave"),
    _in_browser("button_close", "Puts the rules or the menu away.", "Close"),
    _in_browser("button_copy", "Copies the room's link.", "Copy link"),
    _in_browser("button_share", "Passes the link to another app.", "Share"),
    _in_browser("button_leave", "Gives up a seat.", "Leave this game"),
    _in_browser("button_watch", "Enters a room without a seat.", "Just watch"),
    _in_browser("button_return", "On the front page.", "Back to your game"),
    _in_browser("button_claim", "Takes back a seat in another browser.", "I am $who"),
    _in_browser("button_play_here", "Under seat_elsewhere.", "Play here"),
    _in_browser("button_next", "Ends the swapping early, or the pause between turns.", "Next turn"),
    _in_browser("button_record", "After a game.", "Download the record"),
    _in_browser("bots", "Labels the choice of how well bots play.", "Bots"),
    _in_browser("you", "Marks the player's own name.", "you"),
    _in_browser("on_offer", "Labels the numbers of cards that others offer.", "On offer"),
    _in_browser("offer_open", "While nobody has taken it.", "Your own offer is waiting."),
    _in_browser("card_offered", "Marks a card. Keep it short.", "offered"),
    _in_browser("card_new", "Marks a card just received. Keep it short.", "new"),
    advanced_only("card_set", "Marks a card that is in a set. Keep it short.", "set", since=3),
    _in_browser("pick_count", "To take up an offer.", "Pick $count cards.", "Pick $count card."),
    _in_browser(
        "keys",
        "Shown where there is a keyboard. Each card shows its key.",
        "Keys: numbers pick cards, Enter swaps, Backspace takes back.",
    ),
    _in_browser("waiting_for", "$who is one player, or a list.", "Waiting for $who..."),
    advanced_only(
        "bonus_timed_out",
        "The bonus then moves $who forward.",
        "$who did not choose in time.",
        since=3,
    ),
    _in_browser("swaps", "Beside a player, after a game.", "$count swaps", "$count swap"),
    _in_browser("stood_in", "On coming back.", "A bot played for you while you were away."),
    _in_browser(
        "invite_local",
        "In place of invite. Keep the option as it is.",
        "Only this computer can open this link. To let friends in, start the host with "
        "--host 0.0.0.0.",
    ),
    _in_browser("room_full", "At the door.", "Every seat is taken, but you can watch."),
    _in_browser(
        "room_unknown", "At the door.", "There is no game at this link. Check that it is whole."
    ),
    _in_browser("seat_lost", "At the door.", "Your seat has gone to someone else."),
    _in_browser(
        "seat_in_use",
        "At the door, under a name that is taken.",
        "Someone of that name is playing. If it is you, close the other page to get your seat.",
    ),
    _in_browser("seat_elsewhere", "In a tab that was replaced.", "You are playing in another tab."),
    _in_browser("tap_stale", "A slow connection.", "That tap took too long to arrive. Try again."),
    _in_browser(
        "host_busy", "The database has failed.", "The host cannot save just now. Nothing is lost."
    ),
    _in_browser("too_many_rooms", "A limit.", "This host has too many games. Try again later."),
    _in_browser("too_many_watchers", "A limit.", "Too many people are watching this game."),
    _in_browser(
        "wrong_origin",
        "Behind a proxy. Keep the option as it is.",
        "The host does not know this address. Start it with --public-url and this address.",
    ),
)
