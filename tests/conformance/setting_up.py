"""Cases for clause 1: the deck, the lanes and seeded deals."""

from bedlam_rules import Theme, deal
from tests.builders import BEDLAM, PANDEMONIO
from tests.conformance.recording import deal_case, letters, view_case

ZOO = Theme.from_data({"name": "Zoo", "pictures": ["Ape", "Bear", "Cat"]})
SEEDS = {
    "0": 0,
    "-1": -1,
    "2^32": 2**32,
    "2^53 + 1, which a double cannot hold": 2**53 + 1,
    "2^64": 2**64,
    "2^512 - 1": 2**512 - 1,
}


def cases():
    yield from _players_and_lanes()
    yield from _boards()
    yield deal_case("1.7", "the worked example", ZOO, 2, seed=7)
    for words, seed in SEEDS.items():
        yield deal_case("1.7", f"the seed {words}", BEDLAM, 3, seed=seed)
    yield deal_case("1.7", "a seed of 513 bits", BEDLAM, 3, seed=2**512, refusal="bad_setup")
    unsorted = ZOO.replace(pictures=["Żaba", "猫", "Ape", "🦆"])
    yield deal_case("1.7", "pictures keep the theme's order, in any script", unsorted, 3)


def _players_and_lanes():
    yield deal_case("1.1", "two players have two of each picture", BEDLAM, 2)
    yield deal_case("1.1", "eight players have eight of each picture", BEDLAM, 8)
    yield deal_case("1.2", "the whole deck is dealt", PANDEMONIO, 5)
    yield view_case("1.3", "each piece starts on its own lane", deal(BEDLAM, 4, seed=1), 0)
    yield deal_case("1.4", "the players pick the advanced level", BEDLAM, 4, level="advanced")
    yield deal_case("1.5", "the players pick their lanes", BEDLAM, 3, lanes=[7, 0, 4])
    picked = deal(BEDLAM, 3, seed=1, lanes=[7, 0, 4])
    yield view_case("1.5", "a piece shows the picture of the lane that was picked", picked, 0)
    refused = {"refusal": "bad_setup"}
    yield deal_case("1.5", "too few players", BEDLAM.replace(players={"min": 3}), 2, **refused)
    yield deal_case("1.5", "too many players", BEDLAM.replace(players={"max": 4}), 5, **refused)
    yield deal_case("1.5", "more players than listed lanes", letters(4), 5, **refused)
    yield deal_case("1.5", "two seats pick one lane", BEDLAM, 2, lanes=[3, 3], **refused)
    yield deal_case("1.5", "a seat picks no real lane", BEDLAM, 2, lanes=[0, 8], **refused)


def _boards():
    for first in (0, 8, 14):
        state = deal(BEDLAM, 8, seed=1, progress=range(first, first + 8))
        yield view_case("1.6", f"the zigzag, from progress {first} to {first + 7}", state, None)
    short = deal(ZOO.replace(board={"length": 7}), 8, seed=1, progress=range(8))
    yield view_case("1.6", "lanes and pictures start again when they run out", short, None)
    drawn = ZOO.replace(board={"lanes": [["Cat", "Cat", "Ape"], ["Ape", "Bear", "Cat"]]})
    yield view_case("1.6", "a theme's own lanes", deal(drawn, 2, seed=1, progress=[2, 3]), None)
