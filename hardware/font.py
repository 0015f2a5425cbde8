"""What a seven-segment digit can show."""

from collections.abc import Mapping
from types import MappingProxyType

SEGMENTS = "abcdefg"  # clockwise from the top bar, then the middle one

# No two characters look alike: 6 has its top bar and b has none, and I stands to the left of where 1 does.
FONT: Mapping[str, str] = MappingProxyType(
    {
        " ": "", "-": "g", "=": "dg",
        "0": "abcdef", "1": "bc", "2": "abdeg", "3": "abcdg", "4": "bcfg",
        "5": "acdfg", "6": "acdefg", "7": "abc", "8": "abcdefg", "9": "abcdfg",
        "A": "abcefg", "E": "adefg", "F": "aefg", "G": "acdef", "I": "ef", "L": "def", "P": "abefg", "U": "bcdef",
        "b": "cdefg", "c": "deg", "d": "bcdeg", "i": "e", "n": "ceg", "o": "cdeg", "r": "eg", "u": "cde",
        "C": "adef", "H": "bcefg", "J": "bcde", "h": "cefg", "t": "defg", "y": "bcdfg",
    }
)  # fmt: skip
