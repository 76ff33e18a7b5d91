"""How to play Inverted Dice."""

from oddice.text.prose import prose

RULES = prose("""
    **Your result is the sum of the faces that you can’t see.** The dice [2 3 5 5 6] leave out
    [missing 1 4], so they make 1 + 4 = **5**.

    1. Roll five dice. If the result is an open box on your card, you may **score** it. A box is
       worth its own number.
    2. Or tap some dice and **reroll** them, up to twice. From [1 1 2 2 6], a new 1 or 2 in place
       of the 6 would leave out [missing 3 4 5 6] and make 18.
    3. After the third roll you must score an open result. If its box is not open, you get nothing
       and **cross out** a box of your choice.

    The game lasts 20 rounds. Scoring all of 1–5, all of 6–15 or all of 16–20 earns a **bonus of
    50** each. The highest total wins. Reach 290 to be an Inverted Master, or 360 to be a
    Grandmaster.
""")
