"""The example that trains with Stable-Baselines3. It is installed for this test alone."""

import json
import shutil

import pytest

from tests.builders import ROOT
from tests.release.environments import Environment

CHECK = """
import gymnasium
from stable_baselines3.common.env_checker import check_env
from bedlam_rules.learning import simplify

for wrap in (lambda env: env, simplify):
    check_env(wrap(gymnasium.make("bedlam_rules.learning:Bedlam-v0", level="advanced")))
"""


@pytest.mark.release
def test_a_little_training_gives_a_bot_that_beats_collectors(tmp_path):
    shutil.copytree(ROOT / "examples/ppo", tmp_path / "examples/ppo")
    installed = Environment(tmp_path, f"{ROOT}[learning]", "torch==2.13.0", "stable-baselines3")
    installed.run("python", "-W", "error::UserWarning", "-c", CHECK)
    installed.run("python", "examples/ppo/train.py", "--league", "--steps", "10")
    installed.run("python", "examples/ppo/train.py", "--steps", "500000")
    line = "simulate bedlam --players 4 --json --bots examples.ppo.bot:trained" + ",collector" * 3
    said = installed.run("bedlam-rules", *line.split())
    [report] = json.loads(said[said.index("{") :])["reports"]
    assert report["wins_by_bot"]["trained"]["low"] > 0.35  # a fair share is 0.25
