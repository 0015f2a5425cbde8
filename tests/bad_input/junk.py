"""Bad values, and ways to put them into good ones."""

import copy
import json
import math
from functools import reduce

from hypothesis import strategies as st

_WHOLE = [0, -1, 1, 2, 7, 10, 11, 99, 100, 10**4, 2**31, 2**63, -(2**63) - 1, 10**30, 10**400]
_FRACTIONS = [-0.0, 5e-324, 1e-9, 0.5, 36.5, 9999.9, -9999.9, 1e6, 1e308, math.nan, math.inf, -math.inf]
ODD_WORDS = ["", " ", "\0", "\n", "²", "٣", "nan", "-inf", "1e999", "A0", "Z99", "0x0", "999x999", "1/0", "1,1", "%"]
_WORDS = [*ODD_WORDS, "'", "<b>&", "../..", "\u202e", "\ud800", "9" * 5000, "1 " * 10_000, "A" * 30_000]
_EDGES = {int: _WHOLE, float: _FRACTIONS, str: _WORDS}
EDGE_WORDS = [*_WORDS, *map(str, _WHOLE + _FRACTIONS)]

WHOLE = st.sampled_from(_WHOLE)
NUMBERS = WHOLE | st.sampled_from(_FRACTIONS) | st.integers(-3, 120) | st.floats(-50, 400)
WORDS = st.sampled_from(_WORDS) | st.text(max_size=8) | NUMBERS.map(str)
_DEEP = st.builds(
    lambda wrap, depth: reduce(lambda inner, _: wrap(inner), range(depth), 0),
    st.sampled_from([lambda inner: [inner], lambda inner: {"a": inner}]),
    st.sampled_from([1, 40, 190, 300]),
)
_FLAT = st.none() | st.booleans() | NUMBERS | WORDS
JUNK = st.one_of(_FLAT, _DEEP, st.lists(_FLAT, max_size=3), st.sampled_from([{}, [0] * 30_000, [{}] * 30_000]))
BODIES = st.one_of(
    st.sampled_from([b"", b"\xff", b"[" * 200_000, b'{"a":' * 40_000, b"9" * 200_000, b" " * 300_000]),
    st.binary(max_size=20),
    JUNK.map(lambda value: json.dumps(value).encode()),
)


def _places(holder, keys):
    for key in keys:
        yield holder, key
        if isinstance(inner := holder[key], dict | list):
            yield from _places(inner, list(inner) if isinstance(inner, dict) else range(len(inner)))


@st.composite
def spoilt(draw, good):
    """The JSON value with one part changed. Mostly that keeps its type, so as to get past the first check."""
    root = [copy.deepcopy(good)]
    holder, key = draw(st.sampled_from(list(_places(root, [0]))[::-1]))
    old, how = holder[key], draw(st.sampled_from(["alike", "alike", "alike", "junk", "drop"]))
    if how == "drop" and holder is not root:
        del holder[key]
    else:
        holder[key] = draw(JUNK if how == "junk" else _alike(old))
    return root[0]


def each_spoilt(good):
    """Every edge of its own type, in each of the value's first few places. Chance alone would miss some."""
    root = [copy.deepcopy(good)]
    for holder, key in list(_places(root, [0]))[1:14]:
        old = holder[key]
        edges = [[], old * 2] if isinstance(old, list) else _EDGES.get(type(old), [0, "A1", {}])
        for holder[key] in [None, *edges]:
            yield root[0]
        holder[key] = old


def _alike(old):
    match old:
        case bool():
            return st.just(not old)
        case int():
            return WHOLE | st.integers(-3, 120)
        case float():
            return NUMBERS
        case str():
            return WORDS | st.builds("{} {}".format, st.just(old.rpartition(" ")[0] or old), NUMBERS)
        case list():
            return st.sampled_from([[], old[::-1], old[:1] * len(old), old * 2, old * 300])
        case dict():
            return st.builds(lambda key, value: {**old, key: value}, WORDS, st.sampled_from([0, *old.values()]))
    return JUNK
