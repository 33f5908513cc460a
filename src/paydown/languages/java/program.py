"""A Java file, reduced to what name resolution needs.

Types stay source text. Code becomes a flat list of steps in evaluation order; each step yields one static
type into the next *slot*, and names its operands by their slots. Local variables are already resolved to
slots, so running the steps needs no tree and no recursion.
"""

from typing import Any

import msgspec
from msgspec import Struct, field

from paydown.core.facts import ClassKind

# The first slots hold the types of literals.
LITERAL_TYPES = ("", "java.lang.String", "int", "long", "float", "double", "boolean", "char", "null")
UNKNOWN, STRING, INT, LONG, FLOAT, DOUBLE, BOOLEAN, CHAR, NULL = range(len(LITERAL_TYPES))

# Negative slots. In an argument list, LAMBDA_SHAPE - n stands for a lambda with n parameters.
NO_RECEIVER = -1
REFERENCE_SHAPE = -2
LAMBDA_SHAPE = -3

CONSTRUCTOR = "<init>"

(
    ENTER,  # class index: its header begins; yields `this`
    MEMBER,  # type parameters: a member begins
    LEAVE,  # the entered class ends
    TYPE,  # line, text
    INHERIT,  # line, text
    PERMIT,  # line, text
    NAME,  # line, a name that is no local variable
    FIELD,  # line, receiver, name
    CALL,  # line, receiver, name, arguments, expected type, explicit type arguments
    ARGUMENT,  # call, position: the type expected of a lambda or the like
    BIND,  # call, position, that argument's type: yields the call's refined type
    PARAMETER,  # functional type, position
    LAMBDA,  # functional type, result
    REFERENCE,  # line, receiver, name, functional type
    SUPER,  # the qualifying type
    CASE,  # line, selector, name
    ARRAY,  # element type, dimensions
    ELEMENT,  # array or Iterable
    COMPONENT,  # record, position
    EITHER,  # the two branches of a conditional
    ARITHMETIC,  # two operands
) = range(21)

Step = Any
TypeParameters = list[tuple[str, list[str]]]
"""Names, each with its bounds."""


class MethodDeclaration(Struct, array_like=True, gc=False):
    parameters: list[str]
    returns: str
    type_parameters: TypeParameters = field(default_factory=list)
    varargs: bool = False
    abstract: bool = False
    private: bool = False


class ClassDeclaration(Struct, array_like=True, gc=False):
    name: str
    """Empty for an anonymous class."""
    kind: ClassKind
    outer: int
    """The enclosing class's index, or -1."""
    facts: int
    """The index in `FileFacts.classes` of the class that this one's code counts towards."""
    local: bool = False
    type_parameters: TypeParameters = field(default_factory=list)
    supertypes: list[str] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)
    private_fields: list[str] = field(default_factory=list)
    methods: dict[str, list[MethodDeclaration]] = field(default_factory=dict)


class Program(Struct, array_like=True, gc=False):
    package: str = ""
    imports: list[str] = field(default_factory=list)
    static_imports: list[str] = field(default_factory=list)
    classes: list[ClassDeclaration] = field(default_factory=list)
    steps: bytes = b""
    """Encoded apart, so that only one file's steps are in memory at a time."""


decode_program = msgspec.msgpack.Decoder(Program).decode
