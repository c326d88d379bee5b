"""The Jupyter kernel. It passes cells to a session, and what that shows back to the notebook."""

from __future__ import annotations

import contextlib
from typing import Any

from ipykernel.kernelapp import IPKernelApp
from ipykernel.kernelbase import Kernel

from ._native import Cells, Shown, __version__

Reply = dict[str, Any]

SUCCEEDED: Reply = {"status": "ok", "payload": [], "user_expressions": {}}
INTERRUPTED = "Interrupted. Every name is as it was before this statement."
ASKING = "Your answer (or hint, skip, or nothing to go on): "


class EkdKernel(Kernel):
    implementation = "ekd"
    implementation_version = __version__
    banner = f"ekd {__version__}. Type :help for the commands."
    language_info = {
        "name": "ekd",
        "version": __version__,
        "mimetype": "text/x-ekd",
        "file_extension": ".ekd",
    }

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.cells = Cells()

    async def do_execute(
        self,
        code: str,
        silent: bool,
        store_history: bool = True,
        user_expressions: Any = None,
        allow_stdin: bool = False,
        **_: Any,
    ) -> Reply:
        errors: list[str] = []
        last_kind = None

        def show(shown: Shown) -> None:
            nonlocal last_kind
            if shown.kind == "error":
                errors.append(shown.text)
            elif not silent:
                self.send(shown, is_result=shown.kind == "result" and last_kind != "result")
            last_kind = shown.kind

        try:
            self.cells.enter(code, show)
            if last_kind == "exercise" and allow_stdin and not silent:
                self.take_replies()
        except KeyboardInterrupt:
            return self.fail("KeyboardInterrupt", INTERRUPTED, silent)
        if errors:
            return self.fail("Error", "\n".join(errors), silent)
        return {**SUCCEEDED, "execution_count": self.execution_count}

    def send(self, shown: Shown, is_result: bool = False) -> None:
        if shown.kind == "text":
            self.publish("stream", {"name": "stdout", "text": shown.text + "\n"})
        elif is_result:
            content = {"data": bundle(shown), "metadata": {}, "execution_count": self.execution_count}
            self.publish("execute_result", content)
        else:
            self.publish("display_data", {"data": bundle(shown), "metadata": {}})

    def publish(self, kind: str, content: Reply) -> None:
        self.send_response(self.iopub_socket, kind, content)

    def fail(self, name: str, text: str, silent: bool) -> Reply:
        lines = text.splitlines()
        error = {"ename": name, "evalue": lines[0].removeprefix("error: "), "traceback": lines}
        if not silent:
            self.publish("error", error)
        return {**error, "status": "error", "execution_count": self.execution_count}

    def take_replies(self) -> None:
        """Asks for answers to the exercise that was just set, until it is settled or left."""
        self._allow_stdin = True
        with contextlib.suppress(EOFError):
            while (answer := self.raw_input(ASKING).strip()) and self.cells.reply(answer, self.send):
                pass

    async def do_complete(self, code: str, cursor_pos: int) -> Reply:
        start, matches = self.cells.complete(code[:cursor_pos])
        return {
            "status": "ok",
            "matches": matches,
            "cursor_start": start,
            "cursor_end": cursor_pos,
            "metadata": {},
        }

    async def do_inspect(
        self, code: str, cursor_pos: int, detail_level: int = 0, omit_sections: Any = ()
    ) -> Reply:
        text = self.cells.help(code[:cursor_pos], code[cursor_pos:])
        return {
            "status": "ok",
            "found": bool(text),
            "data": {"text/plain": text} if text else {},
            "metadata": {},
        }

    async def do_is_complete(self, code: str) -> Reply:
        if self.cells.wants_another_line(code):
            return {"status": "incomplete", "indent": "  "}
        return {"status": "complete"}


def bundle(shown: Shown) -> dict[str, str]:
    return {"text/plain": shown.text, "text/html": shown.html}


if __name__ == "__main__":
    IPKernelApp.launch_instance(kernel_class=EkdKernel)
