"""Counts of real dice, as their throwers published them."""

__all__ = ["WELDON", "WOLF"]

# Rudolf Wolf (1882): 20,000 throws of a white die, by face.
WOLF: dict[int, int] = {1: 3246, 2: 3449, 3: 2897, 4: 2841, 5: 3635, 6: 3932}

# W. F. R. Weldon (1894), analysed by Karl Pearson (1900): 26,306 throws of twelve dice, by how
# many of them show 5 or 6. The key 10 stands for "10 or more".
WELDON: dict[int, int] = dict(
    enumerate([185, 1149, 3265, 5475, 6114, 5194, 3067, 1331, 403, 105, 18])
)
