"""A walk through every screen of the page, for the tests that measure them all."""

from playwright.sync_api import expect

from bedlam_rules import load_art, read_art
from tests.builders import BEDLAM, EXAMPLE_THEMES, HEBREW, ROOT, dealt


def edition(theme, players, art=None):
    """A theme whose games are short, its art, and a number of seats."""
    return theme.replace(rules={"turn_limit": 2}), art, players


FARMYARD_ART = read_art(ROOT / "examples/themes/farmyard.toml")
EDITIONS = {
    "bedlam": edition(BEDLAM, 4, load_art("bedlam")),
    "farmyard": edition(EXAMPLE_THEMES["farmyard"], 4, FARMYARD_ART),
    "street-party": edition(EXAMPLE_THEMES["street-party"], 12),
    "corn-exchange": edition(EXAMPLE_THEMES["corn-exchange"], 6),
    "german": edition(EXAMPLE_THEMES["tohuwabohu"], 4),
    "japanese": edition(EXAMPLE_THEMES["oosawagi"], 5),
    "hebrew": edition(HEBREW.replace(rules={"bonus_needs": 1}), 4),
}


def tour(stage, phone, players, names=("Ann", "Bob")):
    """Yield the name of each screen that a player sees, while it is shown."""
    theme = stage.theme
    phone.open(stage.address).sees("door")
    yield "door"
    phone["#door-help"].click()
    yield "help"
    phone.page.keyboard.press("Escape")

    guests = stage.party(*names, players=players)
    phone.open(stage.address, guests[0].room)
    expect(phone["#inside .tag"]).to_have_count(len(names))
    yield "door of a room"
    phone.take_over(guests[0]).sees("lobby")
    expect(phone[".link"]).to_be_visible()
    yield "lobby"

    ann, bob = start_with_a_bonus(stage, players, names)
    stage.wait(2.5)
    bob.play(trade=bob.hand[:1])
    phone.take_over(ann).sees("swapping")
    phone.pick(len(phone.hand) - 1)
    yield "swapping"
    phone["#open-menu"].click()
    yield "menu"
    phone.page.keyboard.press("Escape")

    stage.wait(theme.timer.seconds - 2)
    if theme.rules.advanced_level:
        phone.sees("choosing")
        yield "bonus"
        stage.wait(stage.options.patience)
    phone.sees("time-up")
    yield "time-up"
    stage.play_out(bob)
    phone.sees("result")
    yield "result"


def watchers_tour(stage, screen, players, names=("Ann", "Bob")):
    """As ``tour``, for a page without a seat."""
    guests = stage.party(*names, players=players)
    screen.watch(stage.address, guests[0].room).sees("lobby")
    expect(screen[".link"]).to_be_visible()
    yield "watching the lobby"
    ann, _ = start_with_a_bonus(stage, players, names)
    screen.watch(stage.address, ann.room).sees("swapping")
    stage.wait(9)
    expect(screen["#clock"]).not_to_have_text(str(stage.theme.timer.seconds))
    yield "watching the swapping"
    stage.wait(stage.theme.timer.seconds - 8)
    screen.sees("time-up")
    yield "watching time-up"
    stage.play_out(ann)
    screen.sees("result")
    yield "watching the result"


def start_with_a_bonus(stage, players, names):
    """Start a game in which the first seat holds enough matches for a bonus, and a set."""
    theme = stage.theme
    wanted = theme.board.lanes[0][1]
    other, *rest = (it for it in theme.pictures if it != wanted)
    hand = [wanted] * theme.rules.bonus_needs + [other] * theme.rules.set_size + rest
    level = "advanced" if theme.rules.advanced_level else "main"
    progress = [1, theme.board.length + 1, 4, 6]
    state = dealt(theme, hand[: theme.deck.hand], players=players, level=level, at=progress)
    return stage.game_from(state, *names)
