"""Small pieces of English that messages share."""

from collections.abc import Sequence


def counted(count: float, noun: str) -> str:
    if count != 1:
        noun = (
            noun[:-1] + "ies"
            if noun.endswith(("cy", "ry"))
            else noun + ("es" if noun.endswith(("s", "x")) else "s")
        )
    return f"{count:,.0f} {noun}"


def some_of(names: Sequence[str], shown: int = 3) -> str:
    """`a, b and c`, or `a, b, c and 4 more`."""
    parts = list(names) if len(names) <= shown else [*names[:shown], f"{len(names) - shown:,} more"]
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def language_title(language: str) -> str:
    return {"cpp": "C or C++", "typescript": "TypeScript or JavaScript"}.get(language, language.title())


def node_noun(language: str, level: str) -> str:
    """What the language's own users call a unit or a component."""
    unit, component = {"java": ("class", "package"), "python": ("module", "package")}.get(
        language, ("file", "folder")
    )
    return component if level == "component" else unit
