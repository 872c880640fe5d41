"""A toy beam. With the argument "record" it notes each design, and with "dawdle" it takes a
random time, so that no two runs see their answers in the same order."""

import os
import random
import sys
import time


def evaluate(width, root, tip):
    # No powers: the C library rounds them differently on different processors.
    depth = (root + tip) / 2
    area = width * depth
    return area, area * depth * depth / 12, 6 / (width * root * root), width / depth


def main():
    for line in sys.stdin:
        if "record" in sys.argv:
            with open(f"{os.getpid()}.asked", "a") as asked:
                asked.write(line)
        if "dawdle" in sys.argv and random.random() < 0.1:
            time.sleep(random.uniform(0, 0.004))
        print(*evaluate(*map(float, line.split())), flush=True)


if __name__ == "__main__":
    main()
