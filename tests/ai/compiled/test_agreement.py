"""Each thing that is compiled gives Python's answer or none, on the numbers where they could part.

A case is some statements and a last expression. The cases of a group have one type of result, so
that they are compiled together, which is far quicker. The slow groups take Numba a minute, so
run them by hand, after a change to `ai/compiled/known.py` or for a new version of Numba:

    python -m tests.ai.compiled.test_agreement
"""

import math
import re
from random import Random
from unittest.mock import patch

import numpy as np
import pytest

import ai.compiled
from ai.compiled import compiled, known, objections
from ai.compiled.calls import Runner
from ai.compiled.kernel import BOARD_FUNCTIONS
from ai.compiled.marks import RunPlainError
from game import Direction
from tests.support import MIDDLE, OVER, board_of

DRAWS = 300
INF, NAN = math.inf, math.nan
WHOLE = [0, 1, -1, 2, 3, -3, 63, 64, 2**31, 2**53 + 1, -(2**53) - 1, 2**62, 2**63 - 1, -(2**63)]
FLOATS = [
    0.0,
    -0.0,
    1.0,
    -1.0,
    0.1,
    0.5,
    2.5,
    -1.5,
    2.0**53,
    2.0**63,
    1e300,
    -1e300,
    INF,
    -INF,
    NAN,
]
VALUES = {
    **dict.fromkeys("ij", WHOLE),
    **dict.fromkeys("st", range(-5, 6)),
    **dict.fromkeys("xy", FLOATS),
    **dict.fromkeys("pq", (False, True)),
    **dict.fromkeys("AB", tuple(map(np.array, [[3, 1, 2, 1], [2**62, 0, -(2**63), -1], [5, -2]]))),
    **dict.fromkeys("FG", tuple(map(np.array, [[0.5, -1.5, 2, 0], [1, NAN, 3, -INF], [INF, 1.0]]))),
    "M": [np.arange(12).reshape(3, 4)],
    "S": [np.array(each, np.float32) for each in ([0.1, 1 / 3, -2.5, 2**24], [0, 3e38, NAN, -INF])],
    **dict.fromkeys("mn", tuple(Direction)),
    "board": [*map(board_of, [MIDDLE, OVER, "2 0 0 4/0 0 0 0/0 0 8 0/16384 0 2 32768"])],
}
NAMES = {**vars(ai.compiled), "math": math, "np": np, "Direction": Direction}
GROUPS = {
    "whole numbers": """
        i + j | i - j | i * j | i // j | i % j | i ** j | pow(i, s) | i << j | i >> j
        -i | +i | ~i | abs(i) | i & j | i|j | i ^ p | p + q | p - q | divmod(i, j)[0]
        int(x) | round(x) | round(i) | math.floor(x) | math.floor(i) | math.ceil(x) | math.trunc(x)
        max(i, j, 1) | min([i, j]) | max([(x, 1), (y, 2)])[1] | sum([i, j]) | sum((p, q), i)
        (1, 2, 3)[i] | [1, 2, s][i] | [1, 2, s].index(t) | [1, 2, s].count(t) | len(range(i, j))
        len([1, 2, 3, 4] * (s if p else 2**62)) | [k for k, _ in enumerate([p, q], i)][1]
        a, b = [1] * s; a + b | tuple((i, j))[s]
    """,
    "floats": """
        x + y | x - i | i * x | x / y | i / j | x // y | x % y | x ** y | x ** s | i ** x | -x
        abs(x) | float(i) | divmod(x, i)[1] | min(x, y) | max(x, y) | max(i, x) | min([x, y])
        sum([x, 1.0, y]) | sum([i], x) | math.sqrt(x) | math.exp(x) | math.log(x) | math.log2(i)
        math.log10(x) | math.log1p(x) | math.pow(x, y) | math.hypot(x, y) | math.fabs(i)
        math.sin(x) | math.cos(x) | math.tanh(x)
        i if p else 0.5 | i and x | float("-inf")
        v = i if p else 0.5; v * j % 7 | v = s if p else 0.5; v ** 40 % 7
        v = i // 1024 if p else 0.5; sum([v, v, v]) % 2
        v = (i, 1) if p else (0.5, 1); v[0] * v[0] % 7
        a = [0.5]; b = a; b.append(i); a[1] * a[1] % 7
    """,
    "truth values": """
        i == j | i != x | i < x | x <= i | x > y | i >= p | not x | bool(x) | bool([1] * s) | p & q
        (None if p else s) is None | (None if p else s) is not None | (None if p else s) == t
        i in [1, 2] | x in [x, y] | i in range(j) | [x] == [x] | (x, i) < (x, j) | ("a" == "b") == p
        math.isnan(x) | math.isinf(x) | math.isfinite(i)
    """,
    "lists": """
        [i] + [j] | [1, s] * t | [1, 2, 3, s][i:j] | list(range(s, t, -2))
        [a * b for a, b in zip((1, 2, 3), [i, j])] | v = [1, 2, s]; v[i] = 7; v
    """,
    "changes to arrays": """
        A[s] = x; A[s] | M[s] = 1; M.size | A[2:] += A[s:][:2]; A[-1] | (A // s)[0] | sum(A)
    """,
    "dictionaries, keys and rows": """
        d = {}; d[i] = s; d[j] = t; d[i] * 8 + len(d) | d = {i: s}; d.get(j, t) + (j in d)
        d = {}; d[i] = s; d[j]
        key_of(board) | row_number(board, s) | column_number(board, s) | exponent_at(board, s, t)
        exponents_in(i)[s] | slide(board, m)[1] + (m == n)
    """,
    "float32": """
        S[s] + x | i * S[s] | S[s] - S[t] | v = S[s] if p else x; v / y | max(x, S[s])
        v = S[s] if p else i; v * j | S[s] if S[s] <= x else y | S[s] = x; S[s]
    """,
}
SLOW_GROUPS = {
    "values of dictionaries": """
        d = {1: i, 2: 0.5}; d[s] | e = {1: i, 2: 0.5}; e[s] * j % 7 | f = {s: i}; f.get(t, x)
        g = {s: x}; g.get(t) | h = {s: x}; h.get(t, None) | k = {s: None, 1: x}; k[t]
        u = {(m, (i, p)): (board, x)}; u[n, (i, q)][1] | v = {s: 1.5}; w = v; w[t] += x; v[s]
        z = {s: i // 1024}; z.get(t, 0.5) * j % 7
        c = {1: 2**20 + 1, 2: 0.5}; c[s] ** 3 % 7
        b = dict(); b[board, p] = x; b[board, q] = y; b[board, p]
    """,
    "directions": """
        m is n | m != n | m is not Direction.UP | m in (Direction.UP, n) | m in Direction
        list(Direction)[s] == m | [k for k, e in enumerate(Direction) if e == m][0] == s
        len(Direction) == s | (None if p else m) is n | (None if p else m) == n
        slide(board, Direction.UP)[0] == slide(board, s)[0]
    """,
    "arithmetic of float32": """
        x - S[s] | S[s] * S[t] | S[s] / i | i / S[s] | -S[s] | abs(S[s]) | S[s] + p | S[s] * 0.1 + x
        v = x; v += S[s]; v *= y; v -= i; v /= 3; v | min(S[s], i, x) | max(S) | min([x, S[s]])
        sum(S) | sum(S, x) | sum([x, 1.0, y, S[s], x]) | sum([x, y], S[s]) | sum(S[s:t])
        v = S[s] if p else i; -v + j | v = S[s] if p else i; v / j | v = S[s] if p else x; abs(v)
        v = [x]; v.append(S[s]); v[t] * 0.1 | d = {1: x, 2: S[s]}; d[t] * 0.1 | S[s] = i; S[s]
        S[s] += x; S[s] | S[s:t] = x; S[1] | S[A[0] % 4] * x | float(S[s]) * x
    """,
    "comparisons of float32": """
        S[s] == x | S[s] != i | x < S[s] | i > S[s] | S[s] >= S[t] | S[s] == 2**24 + 1
        v = S[s] if p else x; v == y | v = S[s] if p else i; v < j
    """,
    "methods of lists": """
        [k for _, k in sorted([(x, 1), (y, 2)])] | [1, 2, 3, s][s::t] | v = [1, 2, s]; del v[t]; v
        v = [(x, 1), (y, 2)]; v.sort(reverse=p); [k for _, k in v] | v = [1, s]; v.insert(i, 9); v
        v = [1, 2, s]; v.append(v.pop(i)); v | v = [1, 2, s]; v.remove(t); v.reverse(); v
        v = [1, s]; w = v; w += v; w.extend(v); v | v = [1, s]; w = v.copy(); v.clear(); v + w
    """,
    "arrays of whole numbers": """
        A + B | A - i | A * B | A // B | A % s | A ** i | -A | A[s:t].copy() | M[s, :].copy()
        A[s] = i; A | A[1:] = A[:-1]; A | A += B; A
        M[:, s] = A[:3]; M.flatten() | M.reshape(s, -1).sum(axis=0)
        np.array([k for k in range(s)]) | np.full(2, i) | np.arange(s) | A.fill(i); np.zeros_like(A)
        np.where(A > x, i, 0) | np.maximum(A, B) | np.abs(A) | np.diff(A) | np.sort(A)
        A.cumsum() | np.cumsum(A > 1) | np.copy(A) | (A > 1) * s
    """,
    "numbers from arrays": """
        F[i] | A[s] * 1.0 | F.sum() | np.sum(A > 1) * 1.0 | sum(F) | max(F)
        A.mean() | np.mean(F) | F.min() | np.min(F) | F.max() | np.max(F) | np.dot(F, G)
        F.argmin() + np.argmin(F) / 8 | F.argmax() + np.argmax(F) / 8 | np.count_nonzero(F) * 1.0
        F.any() * 1.0 + np.any(F) | F.all() * 1.0 + np.all(F) | np.int64(x) * 1.0 | np.float64(i)
        np.sqrt(x) | np.exp(x) | np.log(x) | np.log2(i) | np.log1p(x) | np.tanh(x)
        (A / B)[0] | (F ** x)[-1] | np.zeros(s).size + np.ones(2)[t] + np.empty(2).ndim
        A.astype(np.float64)[0] | M.T[s, t] * 1.0 | np.minimum(x, y)
    """,
}


class Cases:
    """One compiled function, which runs the case of the number that it is given."""

    def __init__(self, text):
        self.cases = re.split(r" \| |\s*\n\s*", text.strip())
        self.names = [name for name in VALUES if re.search(rf"\b{name}\b", text)]
        lines = [f"def cases(case, {', '.join(self.names)}):"]
        for number, case in enumerate(self.cases):
            before, _, last = case.rpartition("; ")
            lines.append(f"    if case == {number}: {before or 'pass'}; return {last}")
        exec("\n".join([*lines, "    raise ValueError"]), scope := NAMES.copy())
        self.plain = scope["cases"]
        self.fast = Runner(compiled(self.plain), (0, *(VALUES[name][0] for name in self.names)))

    def check(self, number, rng):
        """Compare the case on some values, and return whether the machine code gave an answer."""
        values = [rng.choice(VALUES[name]) for name in self.names]
        try:
            ours = self.fast(number, *copies(values))
        except RunPlainError:
            return False
        theirs = self.plain(number, *copies(values))
        assert agree(ours, theirs), (self.cases[number], dict(zip(self.names, values)))
        return True


def copies(values):
    return [each.copy() if isinstance(each, np.ndarray) else each for each in values]


def agree(ours, theirs):
    if isinstance(ours, np.ndarray):
        return ours.dtype == theirs.dtype and np.array_equal(ours, theirs, equal_nan=True)
    if np.float32 in (type(ours), type(theirs)):
        return type(ours) is type(theirs) and np.array_equal(ours, theirs, equal_nan=True)
    if isinstance(ours, float) and isinstance(theirs, float):
        return ours == pytest.approx(theirs, rel=3e-16, abs=0, nan_ok=True)
    return ours == theirs


@pytest.mark.parametrize("text", GROUPS.values(), ids=GROUPS)
def test_what_is_compiled_gives_pythons_answer_or_none(text):
    group, rng = Cases(text), Random(2048)
    with np.errstate(all="ignore"):
        for number, case in enumerate(group.cases):
            assert sum(group.check(number, rng) for _ in range(DRAWS)), f"{case} never answers"


@pytest.mark.parametrize(
    "case",
    [
        "v = [1, 2, s]; v[::-1] = v; v",
        "v = [p, q]; v[0] = s; v",
        "len({1, i})",
        "[k for k in range(x)]",
        "x in (1, 2)",
        "(i, 1) == (x, 1)",
        "A += x; A",
        "F // G",
        "A[B]",
        "np.array([x], np.int64)",
        "np.zeros(2, np.uint8)[0] - 1",
        "np.sqrt(p)",
        "np.round(x, 2)",
        "print(x); 0",
        "d = {1: s}; d[x]",
        "d = {1: s}; p in d",
        "d = {x: s}; len(d)",
        "d = {1: [s]}; len(d)",
        "v = S[s] if p else np.sqrt(x); v * 0.1",
        "S[s] * ((S[t] > 0) * 0.1)",
        "v = [S[s]]; v[0] = x; v[0]",
        "m == 2",
        "Direction[s]",
    ],
)
def test_what_numba_gives_another_meaning_is_not_compiled(case):
    with pytest.raises(RunPlainError):
        Cases(case)


def compare_everything():
    with patch.object(objections, "objection_to_use", wraps=objections.objection_to_use) as judge:
        for name, text in (GROUPS | SLOW_GROUPS).items():
            test_what_is_compiled_gives_pythons_answer_or_none(text)
            print(f"Agreed: {name}")
    untried = known.RULES.keys() - BOARD_FUNCTIONS - {call.args[0] for call in judge.call_args_list}
    assert not untried, f"these have no case: {untried}"


if __name__ == "__main__":
    compare_everything()
