"""Extended Kronecker deltas: chromatic and Tutte polynomials, counting and logic puzzles.

>>> import ekd
>>> ekd.chromatic([(1, 2), (2, 3), (3, 1)])
k^3 - 3 k^2 + 2 k
>>> ekd.Session().eval("Count(Cycle(5), 3)")
30
"""

from ._native import Expression, Graph, Outcome, Polynomial, Quotient, Session, __version__, chromatic, tutte
from ._results import EkdWarning, Error, Outcomes

__all__ = [
    "EkdWarning",
    "Error",
    "Expression",
    "Graph",
    "Outcome",
    "Outcomes",
    "Polynomial",
    "Quotient",
    "Session",
    "__version__",
    "chromatic",
    "tutte",
]
