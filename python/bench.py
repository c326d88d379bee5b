"""Times chromatic polynomials of 20,000 graphs on 8 vertices, from a loop over lists of edges, beside Sage.

It needs `pip install "./python[sage]"`. Sage's graphs are built before its clock starts.
"""

import itertools
import random
import time
from collections.abc import Callable

from passagemath_graphs import Graph

import ekd

GRAPHS = 20_000
ORDER = 8
RUNS = 3

Coefficients = list[list[object]]


def best_of_runs(job: Callable[[], Coefficients]) -> tuple[float, Coefficients]:
    seconds = []
    for _ in range(RUNS):
        start = time.perf_counter()
        result = job()
        seconds.append(time.perf_counter() - start)
    return min(seconds), result


def main() -> None:
    draw = random.Random(1)
    vertices = range(ORDER)
    pairs = list(itertools.combinations(vertices, 2))
    lists = [[pair for pair in pairs if draw.random() < 0.5] for _ in range(GRAPHS)]
    own, found = best_of_runs(lambda: [[*ekd.chromatic(edges, vertices).coefficients] for edges in lists])
    graphs = [Graph([vertices, edges], format="vertices_and_edges") for edges in lists]
    sages, wanted = best_of_runs(lambda: [graph.chromatic_polynomial().list() for graph in graphs])
    if found != wanted:
        raise SystemExit("the polynomials differ")
    print(f"ekd   {own / GRAPHS * 1e6:6.1f} µs for each graph")
    print(f"Sage  {sages / GRAPHS * 1e6:6.1f} µs, which is {sages / own:.1f} times as long")


if __name__ == "__main__":
    main()
