"""What a language reports about code. No later stage knows which language it came from."""

from typing import Literal

from msgspec import Struct, field, msgpack

EdgeKind = Literal["runtime", "lazy", "type-only"]
ClassKind = Literal["class", "abstract", "interface", "annotation", "enum", "record", "module"]
MethodRole = Literal["method", "constructor", "accessor", "abstract"]
Exclusion = Literal["test", "generated", "vendored", "installed", "excluded"]

STRONGEST_FIRST: tuple[EdgeKind, ...] = ("runtime", "lazy", "type-only")


class MethodFacts(Struct, array_like=True, gc=False):
    """Counts for one method. Lambdas, closures and anonymous classes count towards their method."""

    name: str
    line: int
    end_line: int
    role: MethodRole = "method"
    overrides: bool = False
    parameters: int = 0
    header_lines: int = 1
    loc: int = 0
    complexity: int = 1
    nesting: int = 0
    variables: int = 0
    loops: int = 0
    returns: int = 0
    fields: set[str] = field(default_factory=set)
    """The fields of its class that it reads or writes."""
    own_calls: set[str] = field(default_factory=set)
    """The names that it calls on its own object, or with no receiver."""
    other_calls: set[str] = field(default_factory=set)
    path: str = ""
    """Set if it is defined in another file than the rest of its class."""


class ClassFacts(Struct, array_like=True, gc=False):
    """A named class, or (kind `module`) a file's top-level functions and variables."""

    name: str
    """Relative to the file: `Outer.Inner`, and empty for the module."""
    kind: ClassKind
    line: int
    end_line: int
    loc: int = 0
    """Code lines, without those of the named classes in it."""
    inherits: bool = False
    fields: list[str] = field(default_factory=list)
    """Its state: every field but the constants."""
    constants: int = 0
    methods: list[MethodFacts] = field(default_factory=list)
    whole_loc: int = 0
    """With its nested classes. A module's classes are not part of it."""


class FileFacts(Struct, array_like=True, gc=False):
    """All that follows from one file's content, and so can be cached by it."""

    loc: int = 0
    classes: list[ClassFacts] = field(default_factory=list)
    namespace: str = ""
    generated: bool = False
    has_tests: bool = False
    problem: str | None = None
    program: bytes = b""
    """Declarations and uses, in a form that only the file's language reads."""
    unparsed: int = 0
    """Code lines that the grammar could not place, where that is too common to report for each file."""
    released: bool = False
    """It has the banner or wrapper that libraries are shipped in."""


class Unit(Struct, frozen=True, array_like=True, gc=False):
    """The smallest node of the graph: a top-level type, a module or a file."""

    name: str
    component: str
    place: tuple[str, ...]
    """The component's path in the package tree."""
    language: str
    path: str
    line: int
    loc: int
    kind: ClassKind
    other_paths: tuple[str, ...] = ()

    @property
    def paths(self) -> tuple[str, ...]:
        return self.path, *self.other_paths


class Link(Struct, frozen=True, array_like=True, gc=False):
    """The lines of one file on which a unit uses another."""

    source: str
    target: str
    path: str
    target_path: str
    lines: tuple[int, ...]
    kind: EdgeKind = "runtime"
    inheritance: bool = False
    imports: tuple[int, ...] = ()
    """The import statements behind those uses, where imports make the edge."""
    reexport: bool = False
    """The source only offers the target's names as its own, so outside code may rely on the link."""


Access = tuple[int, str, str, bool]
"""A use of another class's member: line, class, member, and whether it is a call."""


class LinkedClass(Struct, frozen=True, array_like=True, gc=False):
    """A class under its project-wide name, with its uses of the project's other classes."""

    name: str
    unit: str
    path: str
    facts: ClassFacts
    uses: frozenset[str]
    encoded_accesses: bytes
    """A large project has millions, and the default analysis reads none."""
    member_prefix: str = ""
    """What goes before a method's name, where the class's name is a path."""

    def accesses(self) -> list[Access]:
        return msgpack.decode(self.encoded_accesses, type=list[Access])


def encode_accesses(accesses: list[Access]) -> bytes:
    return msgpack.encode(accesses)


class Linked(Struct, frozen=True):
    """Files after their uses were resolved."""

    units: list[Unit]
    links: list[Link]
    classes: list[LinkedClass]


class Statement(Struct, frozen=True, gc=False):
    """A statement and all inside it. Only local variables count as read or written."""

    line: int
    end_line: int
    reads: set[str]
    """The variables that it may read before it has written them."""
    writes: set[str]
    escapes: bool
    """Whether control can leave it other than by its end or an exception."""
    loops: bool
    blocks: "list[list[Statement]]"
