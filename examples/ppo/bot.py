"""The model that train.py saved, as a bot. Run these in the folder that has ppo_bot.zip:

bedlam-rules simulate bedlam --players 4 --bots examples.ppo.bot:trained,expert,expert,expert
bedlam-rules serve --bot examples.ppo.bot:trained
"""

import torch
from stable_baselines3 import PPO

from bedlam_rules.learning import as_bot

torch.set_num_threads(1)
model = PPO.load("ppo_bot")
trained = as_bot(lambda observations: model.predict(observations)[0], simplified=True)
