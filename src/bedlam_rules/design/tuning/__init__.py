"""The tuner, which searches for a fair board of a given length. Start with ``tuner``."""
