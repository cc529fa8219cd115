"""A person's pace, scripted: time to read the screen, and time for each card."""

from collections import Counter
from random import Random

from tests.server.evening import Evening, code_of

SECONDS_TO_READ, SECONDS_FOR_A_CARD = 0.7, 0.45


class QuickEvening(Evening):
    """Wakes a room once after each wait. A session takes the same steps, and is saved less."""

    def _wait_until(self, end):
        self.now = end
        for room in self.rooms.open.values():
            while room.deadline is not None and room.deadline <= end:
                room.tick(end)


class SlowPlayer:
    """Keeps its matches and trades the rest. It knows only what its page is sent."""

    def __init__(self, evening, players, seed):
        self.evening, self.rng = evening, Random(seed)
        self.taps = Counter()  # by the code of the refusal, or None
        [self.guest] = evening.party("Slow", players=players)

    def play_game(self, way):
        """Play one game, and give this player's share of the win."""
        seen = self.guest.send(start=True)
        for _ in range(100_000):
            if winners := seen["view"]["winners"]:
                return (0 in winners) / len(winners)
            if seen["view"]["phase"] == "swapping" and self.spares(seen):
                seen = way(self, seen)
            else:
                seen = self.look_after(seen["seconds_left"] + 0.01)
        raise AssertionError("nobody has won")

    def look_after(self, seconds):
        self.evening.wait(seconds)
        return self.guest.look()

    def spares(self, seen):
        return [card for card in seen["view"]["hands"][0] if card not in seen["matching"]]

    def pick(self, seen, count):
        """The game goes on meanwhile, and the player does not look up."""
        self.evening.wait(SECONDS_TO_READ + SECONDS_FOR_A_CARD * count)
        return self.rng.sample(self.spares(seen), count)

    def tap(self, seen, **move):
        game, turn, number = seen["game"], seen["view"]["turn"], seen["number"] + 1
        answer = self.guest.send(game=game, turn=turn, number=number, **move)
        self.taps[code_of(answer)] += 1
        return answer

    def use_main_button(self, seen):
        """Pick as many as some offer is for, or else three, and tap."""
        spares = len(self.spares(seen))
        sizes = [it for it in seen["view"]["calls"][1:] if it and it <= spares]
        if seen["view"]["own_call"] and not sizes:
            return self.look_after(SECONDS_TO_READ)
        return self.tap(seen, trade=self.pick(seen, max(sizes, default=min(spares, 3))))

    def take_newest_call(self, seen):
        """Answer the latest caller, if the hand can spare that many, and nobody else."""
        callers = [it["seat"] for it in seen["events"] if it["type"] == "called"]
        count = seen["view"]["calls"][callers[-1]] if callers else None
        if not count or count > len(self.spares(seen)):
            return self.look_after(SECONDS_TO_READ)
        action = {"type": "accept", "caller": callers[-1], "cards": self.pick(seen, count)}
        return self.tap(seen, action=action)


def trial(theme, players, games, way, **options):
    """Give the number of wins, and how many taps had each answer."""
    evening = QuickEvening(theme, **options)
    player = SlowPlayer(evening, players, seed=1)
    wins = sum(player.play_game(way) for _ in range(games))
    evening.close()
    return wins, player.taps
