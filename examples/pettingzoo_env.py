"""Plays one game in the PettingZoo environment, with a random legal action at every step.

    python examples/pettingzoo_env.py

It needs the extra ``learning``. docs/agents.md describes the actions and the observations.
"""

from bedlam_rules.learning import env

if __name__ == "__main__":
    game = env("bedlam", render_mode="ansi")
    game.reset(seed=1)
    for agent in game.agent_iter():
        observation, reward, ended, stalled, _ = game.last()
        if ended or stalled:
            print(f"{agent}: reward {reward:.2f}")
            game.step(None)
        else:
            game.step(game.action_space(agent).sample(observation["action_mask"]))
    print(game.render())
