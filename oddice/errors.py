"""Every refusal is a ValueError whose message is fit to show to a student."""

__all__ = ["IllegalMove", "InvalidInput", "InvalidSave", "OddiceError"]


class OddiceError(ValueError):
    """Something oddice was given cannot be used."""


class InvalidInput(OddiceError):
    """Dice, names, a card, a position or a file that make no sense."""


class IllegalMove(OddiceError):
    """A move that the rules do not allow now."""


class InvalidSave(OddiceError):
    """A saved game that cannot be opened."""


def quote(value: object, limit: int = 40) -> str:
    """A user's value as a message shows it: in quotes if it is text, and never long."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    text = str(value)
    text = text if len(text) <= limit else text[: limit - 1] + "…"
    return f'"{text}"' if isinstance(value, str) else text
