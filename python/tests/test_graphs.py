"""Polynomials of graphs, held against NetworkX's own, brute force and published values."""

import itertools
import pickle
import random
import subprocess
import sys
from fractions import Fraction

import networkx
import pytest
import sympy

import ekd

TRIANGLE = [(1, 2), (2, 3), (3, 1)]


def random_multigraphs(count):
    draw = random.Random(1)
    for _ in range(count):
        graph = networkx.MultiGraph()
        graph.add_nodes_from(range(draw.randint(1, 5)))
        graph.add_edges_from(draw.choices(list(graph), k=2) for _ in range(draw.randint(0, 7)))
        yield graph


def colourings(graph, k):
    trials = (
        dict(zip(graph, colours, strict=True)) for colours in itertools.product(range(k), repeat=len(graph))
    )
    return sum(all(trial[a] != trial[b] for a, b in graph.edges()) for trial in trials)


def test_petersen_has_its_published_polynomial():
    p = ekd.chromatic(networkx.petersen_graph())
    assert p.coefficients == [0, -704, 2606, -4305, 4275, -2861, 1353, -455, 105, -15, 1]
    assert (p(3), p.degree, p.symbols) == (120, 10, ("k",))
    assert str(sympy.factor(sympy.sympify(p))).startswith("k*(k - 2)*(k - 1)*(k**7 - 12*k**6")


def test_loops_parallel_edges_and_lone_vertices_count():
    for graph in random_multigraphs(60):
        p = ekd.chromatic(graph)
        assert [p(k) for k in range(4)] == [colourings(graph, k) for k in range(4)]
        assert sympy.expand(sympy.sympify(ekd.tutte(graph)) - networkx.tutte_polynomial(graph)) == 0
        assert ekd.chromatic(graph.edges(), graph.nodes) == p
        assert networkx.is_isomorphic(networkx.MultiGraph(ekd.Graph(graph).to_networkx()), graph)


def test_the_empty_graph_has_one_colouring():
    assert ekd.chromatic([]).coefficients == [1]
    assert ekd.chromatic([(1, 1)])(5) == 0
    assert ekd.tutte([(1, 2)])(5, 7) == 5


@pytest.mark.parametrize(
    "vertices",
    [
        [1, "1", (1,)],
        ["a`; :quit", "k", "δ a b\n"],
        ["", " ", "unnamed"],
        [-1, 2**70, None],
        [frozenset(), object(), 0.5],
        ["é", "e\u0301", "s1"],
        ["G", "x₁", "x1"],
    ],
)
def test_any_hashable_vertices_stay_apart(vertices, tmp_path):
    edges = list(itertools.combinations(vertices, 2))
    assert ekd.chromatic(edges) == ekd.chromatic(TRIANGLE)
    session = ekd.Session()
    session["G"] = ekd.Graph(edges, ["lone"])
    assert session.eval("Count(G, 4)") == 96
    session.save(tmp_path / "g.ekds")
    assert "differs" not in str(ekd.Session().run(f':replay "{tmp_path / "g.ekds"}"'))
    session.run(f':export "{tmp_path / "g.ekd"}"')
    assert ekd.Session().eval((tmp_path / "g.ekd").read_text(encoding="utf-8")) == 96


def test_edges_come_in_the_forms_that_libraries_give():
    graph = networkx.cycle_graph(3)
    forms = [graph.edges, graph.edges(data=True), iter(TRIANGLE), {frozenset(edge) for edge in TRIANGLE}]
    forms += [[list(edge) for edge in TRIANGLE], [(a, b, None) for a, b in TRIANGLE], ekd.Graph(graph)]
    assert [ekd.chromatic(form)(3) for form in forms] == [6] * len(forms)


@pytest.mark.parametrize(
    ("graph", "said"),
    [
        ("a-b-c-a", "no graph"),
        (5, "no graph"),
        (networkx.grid_2d_graph(2, 3).nodes, "no graph"),
        ([(0, 1, 2.5)], "weights"),
        ({(0, 0): [(0, 1)], (0, 1): []}, "no graph"),
        (networkx.DiGraph(TRIANGLE), "directed"),
        ([(1, 2), (1, 2, 3)], "index 1"),
        (["ab", "bc"], "not a pair"),
        ([1, 2], "not a pair"),
        ([([1], [2])], "unhashable"),
    ],
)
def test_what_is_no_graph_is_refused(graph, said):
    with pytest.raises((TypeError, ValueError), match=said):
        ekd.chromatic(graph)


def test_edges_without_end_are_refused():
    with pytest.raises(ekd.Error, match="edges in a graph"):
        ekd.chromatic(itertools.repeat((1, 2)))


def test_deleting_and_contracting_is_arithmetic():
    square = ekd.chromatic(networkx.cycle_graph(4))
    assert square == ekd.chromatic(networkx.path_graph(4)) - ekd.chromatic(TRIANGLE)
    k = ekd.chromatic([], [0])
    assert square == (k - 1) ** 4 - (1 - k) == -(1 - k) + (k - 1) * (k - 1) ** 3
    assert (Fraction(3, 2) * k * (k + 1) / 3).coefficients == [0, Fraction(1, 2), Fraction(1, 2)]
    assert len({square, square + 0, k - k, 0}) == 2
    assert not k - k
    assert square != "k"


def test_values_are_exact():
    p = ekd.chromatic(networkx.complete_graph(30))
    assert p(10**40) == sympy.ff(10**40, 30)
    assert p(Fraction(-1, 3)) == sympy.ff(sympy.Rational(-1, 3), 30)
    assert p(sympy.Integer(29)) == 0
    assert p(14.5) == float(sympy.ff(sympy.Rational(29, 2), 30))
    with pytest.raises(TypeError, match="SymPy"):
        p("3")


def test_symbols_are_replaced_all_at_once():
    t = ekd.tutte(TRIANGLE)
    assert t.terms == {(2, 0): 1, (1, 0): 1, (0, 1): 1}
    x, y = (ekd.Polynomial([name], {(1,): 1}) for name in "xy")
    assert t(y, x) == y**2 + y + x
    assert t(y=0).coefficients == [0, 1, 1]
    assert t(x=2, y=2) == t(2, 2) == 8
    with pytest.raises(TypeError, match=r"\(x, y\)"):
        t(2)
    with pytest.raises(TypeError, match="not in X"):
        t(X=1)


def test_results_cross_to_other_processes():
    session = ekd.Session()
    for value in [ekd.tutte(TRIANGLE), ekd.Graph([("a", 1), ("a", 1)], [7]), *session.eval("[1 / k, δ a b]")]:
        assert pickle.loads(pickle.dumps(value)) == value
    with pytest.raises(ekd.Error) as caught:
        session.eval("1 +* 2")
    assert pickle.loads(pickle.dumps(caught.value)).column == caught.value.column


def test_no_other_mathematics_is_imported():
    code = "import ekd, sys; ekd.chromatic([]); print({'networkx', 'sympy', 'ipykernel'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
