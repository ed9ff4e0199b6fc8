"""Figures in a player's words."""


def counted(number: int, one: str, many: str = "") -> str:
    """`1 die`, `2 dice`, `3 Banes`."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")
