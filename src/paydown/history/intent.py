"""What a commit was for, by its subject line. Bodies mention fixes too freely to tell."""

import re

_FIX = re.compile(
    r"\b(?:(?:bug|hot)?fix(?:e[sd]|ing)?|bugs?|defects?|regressions?|crash(?:e[sd])?|npe|deadlocks?|leaks?)\b"
)
_NOT_A_DEFECT = re.compile(
    r"\b(?:typos?|spelling|grammar|javadocs?|docs?|docstrings?|documentation|lint\w*|checkstyle|flake8|pep ?8|mypy"
    r"|whitespace|indentation|code ?style|spotbugs|findbugs)\b"
)
_REFACTORING = re.compile(
    r"\b(?:refactor|restructur|reorgani[sz]|redesign|decoupl|modulari[sz]|simplif|dedup|clean(?:ed|ing)?[ -]?up)"
    r"|\b(?:extract|inline|split|rename|move)(?:e?d|s)? (?:\S+ ){0,2}(?:method|function|class|interface|module)"
)
_REFORMAT = re.compile(
    r"^(?:style|fmt|format(?:ting)?|whitespace)(?:\(.*\))?(?::|$)|\bre-?format(?:ted|ting)?\b(?: (?:the |all )?"
    r"(?:code|source|files?|with|using)|$)|\b(?:appl(?:y|ied)|ran|run|format with) (?:black|spotless|isort|prettier"
    r"|ruff format|google-java-format|clang-format)\b"
)


def intent(subject: str) -> tuple[bool, bool, bool]:
    """Whether it fixes a defect, refactors, or only reformats."""
    subject = subject.lower()
    reformat = _REFORMAT.search(subject) is not None
    fix = not reformat and _FIX.search(subject) is not None and _NOT_A_DEFECT.search(subject) is None
    return fix, _REFACTORING.search(subject) is not None, reformat
