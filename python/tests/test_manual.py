"""The Python in the README and the manual is run, and gives what it shows."""

import doctest
import re
from pathlib import Path

import pytest

import ekd

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["README.md", "docs/guides/python.md"])
def test_the_examples_of_a_page(page, tmp_path, monkeypatch):
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    results = doctest.DocTestRunner().run(examples)
    assert (results.failed, results.attempted > 0) == (0, True)


def test_the_examples_of_the_module():
    results = doctest.testmod(ekd)
    assert (results.failed, results.attempted > 0) == (0, True)
