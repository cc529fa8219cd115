"""The built-in bots: one policy, its styles, and the tables that it consults."""
