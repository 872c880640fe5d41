"""The ten-bar cantilever truss, solved by the direct stiffness method.

wall |4----a----2----b----0      Reads ten cross-sections (cm2) on a line, and answers with
     |  g   h   e  i   j  f      mass (kg), tip deflection (mm), the largest stress (MPa)
wall |5----c----3----d----1      and the least safety factor against buckling.
                v         v
"""

import math
import sys

BAY = 3.0  # m
LOAD = 100e3  # N, downwards on each of the two lower free joints
MODULUS = 210e9  # Pa, steel
DENSITY = 7850.0  # kg/m3
TUBE_SHAPE = 1.0  # a bar's second moment of area over its area squared

JOINTS = [(2 * BAY, BAY), (2 * BAY, 0.0), (BAY, BAY), (BAY, 0.0), (0.0, BAY), (0.0, 0.0)]
BARS = [(4, 2), (2, 0), (5, 3), (3, 1), (2, 3), (0, 1), (4, 3), (5, 2), (2, 1), (3, 0)]
LENGTHS = [math.dist(JOINTS[a], JOINTS[b]) for a, b in BARS]
FORCES = [0.0, 0.0, 0.0, -LOAD, 0.0, 0.0, 0.0, -LOAD]  # x and y at each free joint


def stretch_of(bar: int) -> dict[int, float]:
    """How much the bar lengthens for a unit of each displacement that reaches it."""
    start, end = BARS[bar]
    return {
        2 * joint + axis: sign * (JOINTS[end][axis] - JOINTS[start][axis]) / LENGTHS[bar]
        for joint, sign in ((start, -1), (end, 1))
        for axis in (0, 1)
        if 2 * joint + axis < len(FORCES)
    }


STRETCHES = [stretch_of(bar) for bar in range(len(BARS))]


def displacements(areas: list[float]) -> list[float]:
    rows = [[0.0] * len(FORCES) + [force] for force in FORCES]
    for area, length, stretch in zip(areas, LENGTHS, STRETCHES):
        for i in stretch:
            for j in stretch:
                rows[i][j] += MODULUS * area / length * stretch[i] * stretch[j]
    # A stiffness matrix is positive definite, so elimination needs no pivoting.
    for i, pivot in enumerate(rows):
        for row in rows:
            if row is not pivot:
                factor = row[i] / pivot[i]
                row[:] = [own - factor * other for own, other in zip(row, pivot)]
    return [row[-1] / row[i] for i, row in enumerate(rows)]


def evaluate(areas_cm2: list[float]) -> tuple[float, float, float, float]:
    areas = [area * 1e-4 for area in areas_cm2]
    moved = displacements(areas)
    mass, stress, buckling = 0.0, 0.0, math.inf
    for area, length, stretch in zip(areas, LENGTHS, STRETCHES):
        tension = MODULUS * sum(share * moved[i] for i, share in stretch.items()) / length
        mass += DENSITY * area * length
        stress = max(stress, abs(tension))
        if tension < 0:
            euler_stress = math.pi**2 * MODULUS * TUBE_SHAPE * area / length**2
            buckling = min(buckling, euler_stress / -tension)
    return mass, -moved[3] * 1e3, stress / 1e6, buckling


if __name__ == "__main__":
    for line in sys.stdin:
        print(*evaluate([float(word) for word in line.split()]), flush=True)
