"""ZDT1, with normal noise of deviation 0.1 on both objectives."""

import math
import random


def evaluate(x: list[float], seed: int) -> tuple[float, float]:
    noise = random.Random(seed)
    distance = 1 + 9 * sum(x[1:]) / len(x[1:])
    return x[0] + noise.gauss(0, 0.1), distance - math.sqrt(x[0] * distance) + noise.gauss(0, 0.1)
