"""The search for calls that are all alike, against trying every way."""

from collections import Counter
from itertools import product
from random import Random

from bedlam_rules.hosting.sampling import NO_ROOM, Supply, call_finder


def fewest_extras(calls, piles):
    """Give each call a pile in every way. Extras make up whatever a pile lacks."""

    def extras_for(choice):
        wanted = Counter()
        for call, pile in enumerate(choice):
            wanted[pile] += piles[pile].needs[call]
        return sum(max(count - piles[pile].copies, 0) for pile, count in wanted.items())

    return min(map(extras_for, product(range(len(piles)), repeat=calls)))


def test_calls_can_be_made_exactly_when_there_are_enough_extras():
    rng, answers = Random(1), Counter()
    for _ in range(300):
        calls = rng.randint(0, 4)
        piles = [
            Supply(rng.randint(0, 6), tuple(rng.choices([1, 2, 3, 3, 4, NO_ROOM], k=calls)))
            for _ in range(rng.randint(1, 4))
        ]
        needed = fewest_extras(calls, piles)
        for extras in range(-1, 5):
            answer = call_finder()(calls, piles, extras)
            assert answer == (extras >= needed), (calls, piles, extras)
            answers[answer] += 1
    assert min(answers[True], answers[False]) > 500
