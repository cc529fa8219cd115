"""What is in the deck (1.1, 7.1)."""

from bedlam_rules.theme import Theme


def copies(theme: Theme, players: int) -> dict[str, int]:
    """1.1, 7.1: how many of each card are dealt, in the theme's order."""
    extras = {extra.name: extra.count for extra in theme.deck.extras}
    each, spare = divmod(players * theme.deck.hand - sum(extras.values()), len(theme.pictures))
    return {name: each + (at < spare) for at, name in enumerate(theme.pictures)} | extras


def whole_deck(theme: Theme, players: int) -> list[str]:
    """Every card, in the order from which they are shuffled (1.7)."""
    return [card for card, count in copies(theme, players).items() for _ in range(count)]
