"""What both ways of writing a formula draw alike."""

from oddice.base.markup import Html, h


def name(letters: str) -> Html:
    """A browser swaps a lone letter for a maths font's italic one, unless it is called normal."""
    return h("mi", letters, mathvariant="normal", class_=len(letters) == 1 and "od-variable")
