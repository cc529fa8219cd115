import re
import subprocess
import sys

import pytest

from examples import train_policy
from tests.builders import BEDLAM, ROOT


def test_a_little_training_beats_the_collectors_in_batches_and_in_real_games(monkeypatch):
    monkeypatch.setattr(train_policy, "THEME", BEDLAM.replace(rules={"turn_limit": 4}))
    weights = train_policy.train(turns=6, games=1024)
    assert train_policy.mean_reward(weights, games=100) > 0.5  # a collector's is 0.25
    assert train_policy.share_of_wins(weights, games=12).value > 0.5


@pytest.mark.release
def test_the_whole_example_earns_most_of_the_reward_and_wins_as_much_as_a_bot():
    output = subprocess.check_output([sys.executable, ROOT / "examples/train_policy.py"], text=True)
    reward, _, low, high = map(float, re.findall(r"\d\.\d+", output))
    assert reward > 0.7
    assert low <= reward <= high
