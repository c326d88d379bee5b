"""The exception, the warning and the list of outcomes, which build on Python's own types."""

from __future__ import annotations

from ._native import Outcome


class Error(Exception):
    """A statement or a call failed, and changed nothing. Its text is what the ekd command would print."""

    __module__ = "ekd"

    message: str = ""
    """What is wrong."""
    hint: str | None = None
    """A way to mend it."""
    file: str | None = None
    line: int | None = None
    """Lines count from 1."""
    column: int | None = None
    """Columns count characters from 1."""


class EkdWarning(UserWarning):
    """A result is right, but may surprise."""

    __module__ = "ekd"


class Outcomes(list[Outcome]):
    """All that a text showed. It prints as the ekd command would, and a notebook typesets it."""

    __module__ = "ekd"

    def __repr__(self) -> str:
        return "\n".join(outcome.text for outcome in self)

    def _repr_html_(self) -> str:
        return "".join(outcome.html for outcome in self)
