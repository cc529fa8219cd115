"""Thousands of games at once, on NumPy arrays. Only this package imports NumPy.

There is one layout. The last axis is always the game; cards are counts by kind, in the theme's
order; and a choice of one seat or card is a column with a single 1, or none. So ``hands`` is
seats by kinds by games, and selecting is multiplying, which NumPy does far faster than indexing.
"""
