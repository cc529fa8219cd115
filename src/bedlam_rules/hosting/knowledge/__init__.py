"""Counting cards: what one seat can work out about the hands that it cannot see."""
