"""A simulator for any genome, whose results follow from the design's text alone.

It loops, and appends each design to the file "asked". About one design in twelve gets NaN.
Its arguments are the numbers of objectives and, if there are any, of behaviours.
"""

import sys
import zlib

WORDS = {"steel": 0.0, "oak": 1.0, "tin": 2.0}


def results(words, objectives, behaviours=0):
    """The objectives, a load and the behaviours, or None for a design that fails."""
    if zlib.crc32(" ".join(words).encode()) % 12 == 0:
        return None
    x = [WORDS[word] if word in WORDS else float(word) for word in words]
    costs = [
        sum((i + 1) * (value - (i * (k + 2)) % 3) ** 2 for i, value in enumerate(x))
        for k in range(objectives)
    ]
    return [*costs, x[0] + x[1], *x[1 : 1 + behaviours]]


if __name__ == "__main__":
    with open("asked", "a", buffering=1) as asked:
        for line in sys.stdin:
            asked.write(line)
            counts = [int(word) for word in sys.argv[1:]]
            print(*(results(line.split(), *counts) or ["nan"] * (sum(counts) + 1)), flush=True)
