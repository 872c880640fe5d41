"""An evaluator that answers with ZDT1 after a sleep, and keeps its own account of the time.

It sleeps 10 to 70 ms times the variable SLOWNESS, and leaves its account in the working folder.
"""

import math
import os
import random
import sys
import time

slowness = float(os.environ["SLOWNESS"])
busy = 0.0
for line in sys.stdin:
    began = time.monotonic()
    first, *rest = map(float, line.split())
    distance = 1 + 9 * sum(rest) / len(rest)
    time.sleep(slowness * random.Random(line).uniform(0.01, 0.07))
    busy += time.monotonic() - began
    print(first, distance * (1 - math.sqrt(first / distance)), flush=True)

with open(f"{os.getpid()}.busy", "w") as account:
    print(busy, file=account)
