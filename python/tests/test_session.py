"""Sessions: values in and out, errors, files, threads and Ctrl-C."""

import json
import os
import signal
import subprocess
import sys
import threading
from fractions import Fraction
from pathlib import Path

import networkx
import pytest
import sympy

import ekd

ENDLESS = "Chromatic(Queens(9, 9))"
COMMAND = Path(sys.executable).with_name("ekd")


@pytest.fixture
def session():
    return ekd.Session()


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Count(Cycle(5), 3)", 30),
        ("-(7^100)", -(7**100)),
        ("1/3 + 1/6", Fraction(1, 2)),
        ("1.25", Fraction(5, 4)),
        ('[1, [2/3, "a"], []]', [1, [Fraction(2, 3), "a"], []]),
        ("A = 6; A + 1", 7),
        ("A = 6", None),
        ("", None),
        ('Table(n in 1..2: n / 2, [n], "x")', [[1, Fraction(1, 2), [1], "x"], [2, 1, [2], "x"]]),
        ("Group(n in 1..5: Mod(n, 2))", [[0, 2, 2], [1, 3, 1]]),
        ("Roots((k - 2)^2 (k^2 + 1/4))", [2, 2, 0.5j, -0.5j]),
        (":trace Count(Distinct(a, b), 3)", 6),
        (":solve δ a {2} δ a b, 2", [{"a": 2, "b": 2}]),
        ("Values Ada, Bo; :solve δ a {Bo}", [{"a": "Bo"}]),
    ],
)
def test_results_come_back_as_python_values(session, text, value):
    result = session.eval(text)
    assert (result, type(result)) == (value, type(value))


def test_polynomials_and_quotients_go_to_sympy(session):
    k, v = sympy.symbols("k v")
    session.run("Symbols v")
    for text, wanted in [
        ("Binomial(k, 2)", k * (k - 1) / 2),
        ("Factor(k^2 - 1)", k**2 - 1),
        ("SumOver(1 + v δ a b)", k**2 + v * k),
        ("v / (k - 1)", v / (k - 1)),
    ]:
        assert sympy.simplify(sympy.sympify(session.eval(text)) - wanted) == 0
    assert session.eval("Table(n in 3..3: Chromatic(Cycle(n)))") == [
        [3, ekd.chromatic(networkx.cycle_graph(3))]
    ]


def test_a_long_table_comes_whole(session):
    assert session.eval("Table(n in 1..20000: n^2)") == [[n, n * n] for n in range(1, 20001)]


def test_what_has_no_value_says_so(session):
    assert str(session.eval("1 - δ a b")) == "1 - δ a b"
    with pytest.raises(ekd.Error, match="has no value"):
        session.eval(":explain δ a {1}, 2")


def test_values_go_in_and_replay_the_same(session, tmp_path):
    session.run("Symbols x, y")
    values = [5, -(10**50), Fraction(-2, 3), 'a "b"', [1, [Fraction(1, 2)], ekd.Graph([(0, 1)]), -3], []]
    values += [ekd.tutte([(1, 2), (1, 2)]), session.eval("(3 - 2 k^2 x) / 2"), session.eval("1 / (k + x)")]
    values += [session.eval("δ a b"), session.eval("Sqrt(2)")]
    for place, value in enumerate(values):
        session[f"V{place}"] = value
        assert session[f"V{place}"] == session.eval(f"V{place}") == value
    session.save(tmp_path / "values.ekds")
    opened = ekd.Session.open(tmp_path / "values.ekds")
    assert [opened[f"V{place}"] for place in range(len(values))] == values
    subprocess.run([COMMAND, "--replay", tmp_path / "values.ekds"], check=True, capture_output=True)


def test_a_name_from_python_is_live(session):
    session["G"] = networkx.cycle_graph(5)
    session.run("Longer = G (1 - δ σ0 z)")
    session["G"] = [(0, 1)]
    assert session.eval("Count(Longer, 3)") == 12
    session.run(":undo")
    assert session.eval("Count(Longer, 3)") == 60
    assert networkx.is_isomorphic(session["G"].to_networkx(), networkx.cycle_graph(5))
    assert list(session) == ["G", "Longer"]
    assert "G" in session
    with pytest.raises(KeyError):
        session["H"]


def test_what_ekd_cannot_hold_is_refused(session):
    circle = []
    circle.append(circle)
    for name, value, said in [
        ("A", 0.1, "exact"),
        ("A", {1: 2}, "type dict"),
        ("A", circle, "levels of lists"),
        ("A", range(10**12), "parts"),
        ("A", ekd.tutte([(1, 2)]), "Symbols x"),
        ("A", ["two\nlines"], "string"),
        ("k", 3, "cannot be defined"),
        ("", 3, "cannot be defined"),
    ]:
        with pytest.raises((TypeError, ekd.Error), match=said):
            session[name] = value
    assert session.keys() == []


def test_an_error_has_its_place_and_changes_nothing(session):
    with pytest.raises(ekd.Error) as caught:
        session.run("A = 1\nA = δ a b + Cuont(A)\nB = 2")
    assert (caught.value.line, caught.value.column, caught.value.file) == (2, 13, None)
    assert "Count" in caught.value.hint
    assert (session["A"], session.keys()) == (1, ["A"])


def test_outcomes_have_text_json_and_html(session):
    outcomes = session.run(':trace Chromatic(a-b-c-e-a); Print "<b>$5"')
    assert "delete and contract" in outcomes[0].text
    assert json.loads(outcomes[0].json)["kind"] == "derivation"
    assert "<svg" in outcomes[0].html
    assert "&lt;b&gt;$5" in outcomes._repr_html_()


def test_a_warning_is_pythons(session):
    with pytest.warns(ekd.EkdWarning):
        assert session.eval("Chromatic(a-a)") == 0


def test_files_that_are_no_sessions_are_errors(session, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for attempt in [ekd.Session.open, session.save]:
        with pytest.raises(ekd.Error, match="not a saved session"):
            attempt(tmp_path / "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_limits_hold():
    with pytest.raises(ekd.Error, match="timeout=SECONDS"):
        ekd.Session(timeout=0.1).run(ENDLESS)
    with pytest.raises(ekd.Error, match="time limit"):
        ekd.chromatic(networkx.random_regular_graph(6, 80, seed=1), timeout=0.1)
    with pytest.raises(ekd.Error, match="memory limit"):
        ekd.Session(memory=20).run("Expand(Distinct(σ1..σ13))")


def test_nothing_ends_the_interpreter(session):
    def deep():
        results.append(len(session.run("Not(" * 490 + "δ a b" + ")" * 490)[0].html))

    assert session.run(":quit") == []
    with pytest.raises(ekd.Error):
        session.run("F(n) = F(n + 1); F(1)")
    results = []
    usual = threading.stack_size(256 << 10)
    thread = threading.Thread(target=deep)
    thread.start()
    thread.join()
    threading.stack_size(usual)
    assert results


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_another_thread_runs_meanwhile_and_ctrl_c_changes_nothing(session):
    session["A"] = 1
    large = networkx.random_regular_graph(6, 80, seed=1)
    for work in [lambda: session.run(f"A = {ENDLESS}"), lambda: ekd.chromatic(large)]:
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
            work()
    assert session.eval("A + Count(Grid(6, 6), 2)") == 3


def test_threads_take_turns_in_one_session(session):
    session["N"] = 0
    threads = [
        threading.Thread(target=lambda: [session.run("N = N + 1") for _ in range(50)]) for _ in range(4)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert session["N"] == 200


def test_the_command_comes_with_the_package():
    def run(*arguments, text=""):
        done = subprocess.run([COMMAND, *arguments], input=text, capture_output=True, encoding="utf-8")
        return done.returncode, done.stdout

    assert run(text="Count(Cycle(5), 3)\n") == (0, "30\n")
    assert run("-e", "1 +")[0] == 1
    assert run("--version") == (0, f"ekd {ekd.__version__}\n")
