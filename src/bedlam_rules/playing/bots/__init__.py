"""The built-in bots: one policy, and the styles in which it is played."""
