"""Graphs from Sage, and polynomials to it. These need Sage, or its packages from passagemath."""

import pytest

import ekd

sage = pytest.importorskip("passagemath_graphs")


def test_graphs_and_polynomials_agree_with_sages_own():
    graph = sage.graphs.PetersenGraph()
    graph.add_vertex("lone")
    theirs = graph.chromatic_polynomial()
    assert ekd.chromatic(graph).coefficients == theirs.list()
    assert sage.ZZ["k"](ekd.chromatic(graph)).list() == theirs.list()
    half = sage.QQ(7) / 2
    assert sage.QQ(ekd.chromatic(graph.edges(), graph.vertices())(half)) == theirs(half)


def test_parallel_edges_and_loops_are_kept():
    graph = sage.Graph([(1, 2), (1, 2), (2, 3), (3, 1), (3, 3)], multiedges=True, loops=True)
    assert ekd.tutte(graph)._sage_() == graph.tutte_polynomial()
    assert ekd.Graph(graph)._sage_() == graph


def test_sages_numbers_go_in_and_quotients_come_out():
    session = ekd.Session()
    session["L"] = [sage.ZZ(10) ** 30, sage.QQ(1) / 3]
    k = sage.ZZ["k"].gen()
    assert session.eval("L[1] L[2] / (k + 1)")._sage_() == sage.ZZ(10) ** 30 / (3 * k + 3)
