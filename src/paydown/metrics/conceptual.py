"""C3, the conceptual cohesion of classes (Marcus and Poshyvanyk): do its methods use the same words?"""

import re
from collections import Counter
from collections.abc import Sequence
from math import hypot

from paydown.metrics.keywords import KEYWORDS

_WORD = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z]?[^\W\d_A-Z]+")


def terms(code: str) -> Counter[str]:
    """The words of names, comments and strings: `maxURLLength` is max, url and length."""
    return Counter(
        word for word in map(str.lower, _WORD.findall(code)) if len(word) > 1 and word not in KEYWORDS
    )


def c3(methods: Sequence[str]) -> float | None:
    """The mean cosine similarity of the term counts of each pair of methods; undefined without a pair.

    The squared length of the sum of unit vectors holds every pair's product twice, so no pair is visited.
    """
    if len(methods) < 2:
        return None
    total: dict[str, float] = {}
    with_words = 0
    for counts in filter(None, map(terms, methods)):
        with_words += 1
        length = hypot(*counts.values())
        for term, count in counts.items():
            total[term] = total.get(term, 0.0) + count / length
    return max(0.0, (hypot(*total.values()) ** 2 - with_words) / (len(methods) * (len(methods) - 1)))
