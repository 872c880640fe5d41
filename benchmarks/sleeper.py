"""An evaluator that answers with ZDT1 after a sleep, and keeps its own account of the time.

It sleeps 10 to 70 ms, or 40 if the variable EVEN is set, times the variable SLOWNESS. It leaves its
account in the working folder.
"""

import math
import os
import random
import sys
import time

slowness = float(os.environ["SLOWNESS"])
spread = 0.0 if "EVEN" in os.environ else 0.03
busy = 0.0
for line in sys.stdin:
    began = time.monotonic()
    first, *rest = map(float, line.split())
    distance = 1 + 9 * sum(rest) / len(rest)
    time.sleep(slowness * random.Random(line).uniform(0.04 - spread, 0.04 + spread))
    busy += time.monotonic() - began
    print(first, distance * (1 - math.sqrt(first / distance)), flush=True)

with open(f"{os.getpid()}.busy", "w") as account:
    print(busy, file=account)
