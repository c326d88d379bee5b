"""Hands values to SymPy, Sage and NetworkX. Each is imported only when it is asked for."""

from __future__ import annotations

from typing import Any

from ._native import Graph, Polynomial


def to_sympy(polynomial: Polynomial) -> Any:
    import sympy

    symbols = [sympy.Symbol(name) for name in polynomial.symbols]
    terms = []
    for exponents, coefficient in polynomial.terms.items():
        powers = [symbol**exponent for symbol, exponent in zip(symbols, exponents, strict=True)]
        terms.append(sympy.Mul(sympy.Rational(coefficient.numerator, coefficient.denominator), *powers))
    return sympy.Add(*terms)


def to_sage(polynomial: Polynomial) -> Any:
    from sage.rings.integer_ring import ZZ
    from sage.rings.polynomial.polynomial_ring_constructor import PolynomialRing
    from sage.rings.rational_field import QQ

    terms = polynomial.terms
    numbers = ZZ if all(coefficient.denominator == 1 for coefficient in terms.values()) else QQ
    if len(polynomial.symbols) > 1:
        ring = PolynomialRing(numbers, polynomial.symbols)
        return ring({exponents: numbers(coefficient) for exponents, coefficient in terms.items()})
    ring = PolynomialRing(numbers, polynomial.symbols or "k")
    return ring([numbers(coefficient) for coefficient in polynomial.coefficients])


def quotient_to_sage(numerator: Polynomial, denominator: Polynomial) -> Any:
    # Adding a multiple of 0 puts each part in the ring of all the symbols.
    return to_sage(numerator + 0 * denominator) / to_sage(denominator + 0 * numerator)


def has_parallel_edges(graph: Graph) -> bool:
    edges = graph.edges
    return len(set(edges)) < len(edges)


def to_networkx(graph: Graph) -> Any:
    import networkx

    made = networkx.MultiGraph() if has_parallel_edges(graph) else networkx.Graph()
    made.add_nodes_from(graph.vertices)
    made.add_edges_from(graph.edges)
    return made


def graph_to_sage(graph: Graph) -> Any:
    import sage.graphs.graph

    return sage.graphs.graph.Graph(
        [graph.vertices, graph.edges],
        format="vertices_and_edges",
        loops=any(a == b for a, b in graph.edges),
        multiedges=has_parallel_edges(graph),
    )
