"""The kernel, as Jupyter starts it."""

import shutil
import subprocess
import sys
from pathlib import Path

import jupyter_kernel_test
import nbclient
import nbformat
import pytest
from jupyter_client.manager import start_new_kernel

LESSONS = Path(__file__).parents[2] / "sessions"
COMMAND = Path(sys.executable).with_name("ekd")
PATIENCE = 60


class TestProtocol(jupyter_kernel_test.KernelTests):
    kernel_name = "ekd"
    language_name = "ekd"
    file_extension = ".ekd"
    code_hello_world = 'Print "hello, world"'
    completion_samples = [
        {"text": "Chromati", "matches": {"Chromatic", "ChromaticNumber"}},
        {"text": "δ a b + \\del", "matches": {"δ"}},
    ]
    complete_code_samples = ["1 + 1", "G = Cycle(5)"]
    incomplete_code_samples = ["1 +", "Count(Cycle(5),"]
    code_generate_error = "Cuont(1)"
    code_execute_result = [{"code": "Count(Cycle(5), 3)", "result": "30"}]
    code_display_data = [{"code": "G = Cycle(5)", "mime": "text/html"}]
    code_inspect_sample = "Chromatic"


@pytest.fixture
def kernel():
    manager, client = start_new_kernel(kernel_name="ekd")
    yield manager, client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def execute(client, code, hear=lambda text: None, **options):
    """Returns the status of a cell, and the text of each thing that it shows."""
    shown = []

    def take(message):
        content = message["content"]
        text = content.get("data", {}).get("text/plain") or content.get("text") or content.get("evalue")
        if text:
            shown.append(text)
            hear(text)

    reply = client.execute_interactive(code, output_hook=take, timeout=PATIENCE, **options)
    return reply["content"]["status"], shown


def test_a_table_streams_and_an_interrupt_keeps_every_name(kernel):
    manager, client = kernel
    execute(client, "A = 6")
    endless = "Table(n in 1..2000: If(n < 2000, n^2, Chromatic(Queens(9, 9))))\nA = 7"
    interrupts = iter([manager.interrupt_kernel])
    status, shown = execute(client, endless, lambda _: next(interrupts, int)())
    assert (status, "144" in shown[0], "Interrupted" in shown[-1]) == ("error", True, True)
    assert execute(client, "A") == ("ok", ["6"])


def test_a_cell_stops_at_its_first_error(kernel):
    _, client = kernel
    assert execute(client, "A = 1; A\nA = Cuont(2)\nA = 3")[0] == "error"
    assert execute(client, ":quit")[0] == "ok"
    assert execute(client, "A") == ("ok", ["1"])


def test_an_exercise_takes_replies_until_one_is_right(kernel):
    _, client = kernel
    answers = iter(["δ a b", "1 - d a b"])
    status, shown = execute(
        client,
        ':exercise "Say that a and b differ.", 1 - δ a b',
        allow_stdin=True,
        stdin_hook=lambda _: client.input(next(answers)),
    )
    assert (status, len(shown)) == ("ok", 3)
    assert "Not yet" in shown[1]
    assert "Right" in shown[2]


def test_help_knows_the_names_and_the_keys_of_the_notebook(kernel):
    _, client = kernel
    execute(client, "Édge = 1 - δ a b  // They differ.")
    reply = client.inspect("δ a b + Édge", 10, reply=True, timeout=PATIENCE)["content"]
    assert "They differ." in reply["data"]["text/plain"]
    assert "Shift-Tab" in execute(client, ":help keys")[1][0]


@pytest.mark.parametrize("lesson", sorted(LESSONS.glob("*.ekd")), ids=lambda path: path.stem)
def test_each_lesson_runs_as_a_notebook(lesson, tmp_path):
    folder = shutil.copytree(LESSONS, tmp_path / "lessons")
    export = [COMMAND, lesson.name, "-e", ":export lesson.ipynb"]
    printed = subprocess.run(export, cwd=folder, check=True, capture_output=True, encoding="utf-8").stdout
    notebook = nbformat.read(folder / "lesson.ipynb", as_version=nbformat.NO_CONVERT)
    nbformat.validate(notebook)
    # It runs in a folder with no other file.
    (tmp_path / "class").mkdir()
    nbclient.execute(notebook, cwd=tmp_path / "class", timeout=PATIENCE)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    results = [output.data["text/plain"] for output in outputs if output.output_type == "execute_result"]
    assert notebook.cells
    for result in results:
        assert result.split("\n")[0].strip() in printed
