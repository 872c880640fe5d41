"""Fronts and hypervolumes, straight from their definitions. Points are tuples to minimise."""

import math
import random
from itertools import pairwise


def dominates(a, b):
    return a != b and all(x <= y for x, y in zip(a, b, strict=True))


def hypervolume(points, reference):
    """Adds up slices along the last objective."""
    inside = [
        point for point in points if all(x < r for x, r in zip(point, reference, strict=True))
    ]
    if not inside or not reference:
        return float(bool(inside))
    levels = sorted({point[-1] for point in inside}) + [reference[-1]]
    return sum(
        (top - level) * hypervolume([p[:-1] for p in inside if p[-1] <= level], reference[:-1])
        for level, top in pairwise(levels)
    )


def sampled_hypervolume(points, reference, samples=4000):
    """For many objectives, none of them negative, where slices would take too long."""
    generator = random.Random(1)
    darts = ([generator.uniform(0, r) for r in reference] for _ in range(samples))
    hits = sum(any(dominates(point, dart) for point in points) for dart in darts)
    return math.prod(reference) * hits / samples


def point_of(row, signs):
    """`signs` maps each objective's name to 1, or to -1 if it is maximised."""
    return tuple(sign * row[name] for name, sign in signs.items())


def design_of(row):
    """The variables, objectives and constraints in a row of any table."""
    bookkeeping = ("evaluation", "generation", "island", "feasible")
    return tuple(value for name, value in row.items() if name not in bookkeeping)


def front_of(rows, signs):
    """The distinct designs that no other dominates, sorted."""
    points = [point_of(row, signs) for row in rows]
    best = [
        row for row, p in zip(rows, points, strict=True) if not any(dominates(q, p) for q in points)
    ]
    return sorted(set(map(design_of, best)))
