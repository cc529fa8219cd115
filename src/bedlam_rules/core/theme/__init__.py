"""Themes: the table of keys, the checks on them, inheritance, and the values that result."""
