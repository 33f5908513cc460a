"""Readability: Buse and Weimer's 25 features, with weights fitted to their raters' scores."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from paydown.metrics.keywords import KEYWORDS
from paydown.models.linear import shipped_linear

WINDOW = 8  # the mean length of the rated snippets

_NAME = re.compile(r"[^\W\d]\w*")
_NUMBER = re.compile(r"\b\d[\w.]*")
_PER_LINE = {
    "comments": re.compile(r"^\s*\*|//.*|/\*.*|(?:^|\s)#.*", re.MULTILINE),
    "periods": re.compile(r"\."),
    "commas": re.compile(","),
    "spaces": re.compile(r"(?<=\S) "),
    "parentheses": re.compile(r"[({]"),
    "arithmetic": re.compile(r"(?<![/*])[-+*/%](?![/*>])"),
    "comparisons": re.compile(r"[=!<>]=|\s[<>]\s"),
    "assignments": re.compile(r"(?<![=!<>])=(?!=)"),
    "branches": re.compile(r"\b(?:el)?if\b"),
    "loops": re.compile(r"\b(?:for|while)\b"),
}
_SPREADS = ("line length", "indentation", "identifiers", "keywords", "numbers", "identifier length")
FEATURES = [
    *(f"{statistic} {name}" for name in _SPREADS for statistic in ("mean", "max")),
    *(f"mean {name}" for name in _PER_LINE),
    "mean blank lines",
    "max repeats of a character",
    "max repeats of an identifier",
]


def features(lines: Sequence[str]) -> list[float]:
    """Of a few lines, in the order of FEATURES."""
    lines = [line.expandtabs(4).rstrip() for line in lines]
    words = [_NAME.findall(line) for line in lines]
    names = [[word for word in line if word.lower() not in KEYWORDS] for line in words]
    flat = [name for line in names for name in line]
    spreads = (
        [len(line) for line in lines],
        [len(line) - len(line.lstrip()) for line in lines],
        [len(line) for line in names],
        [len(every) - len(named) for every, named in zip(words, names, strict=True)],
        [len(_NUMBER.findall(line)) for line in lines],
        [len(name) for name in flat] or [0],
    )
    text = "\n".join(lines)
    return [
        *(value for spread in spreads for value in (sum(spread) / len(spread), max(spread))),
        *(len(pattern.findall(text)) / len(lines) for pattern in _PER_LINE.values()),
        lines.count("") / len(lines),
        max(Counter("".join(text.split())).values(), default=0),
        max(Counter(flat).values(), default=0),
    ]


def readability(lines: Sequence[str]) -> float:
    """From 0 to 1: the mean over stretches of about 8 lines of the predicted rating, 1 to 5, rescaled."""
    count = max(1, round(len(lines) / WINDOW))
    windows = (
        lines[len(lines) * index // count : len(lines) * (index + 1) // count] for index in range(count)
    )
    model = shipped_linear("readability")
    return fmean(min(1.0, max(0.0, (model.score(features(window)) - 1) / 4)) for window in windows)
