"""A C or C++ file, reduced to its includes, what it declares and the names that it mentions."""

from msgspec import Struct

from paydown.parsing.tally import Mentions

HEADERS = (".h", ".hh", ".hpp", ".hxx", ".inl", ".ipp")
SOURCES = (".c", ".cc", ".cpp", ".cxx")


class Include(Struct, array_like=True, gc=False):
    name: str
    line: int
    quoted: bool


class Program(Struct, array_like=True, gc=False):
    includes: list[Include]
    declared: set[str]
    """Its macros, types, enumerators, functions and variables."""
    members: set[str]
    """The methods and fields of its classes."""
    mentions: list[Mentions]
    """For each of `FileFacts.classes`."""
