"""A TypeScript or JavaScript file, reduced to its imports, its exports and the names that it mentions."""

from msgspec import Struct, field

from paydown.core.facts import EdgeKind
from paydown.parsing.tally import Mentions

SUFFIXES = (".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs")
EVERYTHING = "*"


class Import(Struct, array_like=True, gc=False):
    """One imported name. `local` is empty if it binds none."""

    specifier: str
    line: int
    kind: EdgeKind
    name: str = EVERYTHING
    local: str = ""
    reexport: bool = False


class Program(Struct, array_like=True, gc=False):
    imports: list[Import] = field(default_factory=list)
    mentions: list[Mentions] = field(default_factory=list)
    """For each of `FileFacts.classes`."""
    values: set[str] = field(default_factory=set)
    """The names that it declares or uses as values; the compiler drops an import of any other."""
    types: set[str] = field(default_factory=set)
    """The interfaces and type aliases that it declares."""
    default: str = ""
    """The name of its default export."""
