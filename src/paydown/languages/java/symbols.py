"""Java's types: classes, type variables, and what they inherit."""

from collections.abc import Mapping
from typing import Literal, Protocol

from msgspec import Struct

from paydown.languages.java.program import CONSTRUCTOR, ClassDeclaration, MethodDeclaration, TypeParameters

_MOST_ANCESTORS = 200

Sort = Literal["declared", "external", "variable", "primitive", "array", "package"]


class Type(Struct, frozen=True):  # in cycles with its symbol, so the collector must see it
    symbol: "Symbol"
    arguments: "tuple[Type | None, ...]" = ()


Bindings = dict["Symbol", Type | None]


class Context(Protocol):
    """The scope that gives a declaration's type names their meaning."""

    def parse(self, written: str) -> Type | None: ...

    def with_variables(self, parameters: TypeParameters) -> "tuple[Context, list[Symbol]]": ...


class Method:
    __slots__ = ("_signature", "declaration", "owner")

    def __init__(self, owner: "Symbol", declaration: MethodDeclaration) -> None:
        self.owner, self.declaration = owner, declaration
        self._signature: tuple[list[Symbol], list[Type | None], Type | None] | None = None

    def signature(self) -> "tuple[list[Symbol], list[Type | None], Type | None]":
        """Type variables, parameter types and return type."""
        if self._signature is None:
            declared = self.declaration
            scope, variables = self.owner.body.with_variables(declared.type_parameters)
            returns = scope.parse(declared.returns) if declared.returns else self.owner.this
            self._signature = variables, [scope.parse(written) for written in declared.parameters], returns
        return self._signature


class Symbol:
    """Anything that a type name can mean. A type variable's supertypes are its bounds."""

    header: Context
    body: Context

    def __init__(self, name: str, sort: Sort, declaration: ClassDeclaration | None = None) -> None:
        self.name, self.sort = name, sort
        self.declaration = declaration or _NO_MEMBERS
        self.written_supertypes: list[str] = []
        self.variables: list[Symbol] = []
        self.nested: dict[str, Symbol] = {}
        self.raw = self.this = Type(self)
        self.node: int | None = None
        """The analysed class that a use of this symbol counts as a use of."""
        self._supertypes: list[Type] | None = None
        self._ancestors: dict[Symbol, Type] | None = None
        self._methods: dict[str, list[Method]] = {}
        self._fields: dict[str, Symbol | None] = {}

    @property
    def is_interface(self) -> bool:
        return self.declaration.kind in ("interface", "annotation")

    def supertypes(self) -> list[Type]:
        if self._supertypes is None:
            self._supertypes = []  # broken code may inherit from itself
            parsed = [self.header.parse(written) for written in self.written_supertypes]
            self._supertypes = [found for found in parsed if found and found.symbol is not self]
        return self._supertypes

    def superclass(self) -> Type | None:
        return next((found for found in self.supertypes() if not found.symbol.is_interface), None)

    def ancestors(self) -> "dict[Symbol, Type]":
        """Itself, its superclasses, then interfaces with the most specific first; as this class sees them."""
        if self._ancestors is not None:
            return self._ancestors
        resolving = self._supertypes == []
        self._ancestors = {self: self.this}
        inherited: dict[Symbol, Type] = {}
        for supertype in self.supertypes():
            bindings = bindings_of(supertype)
            for symbol, seen in list(supertype.symbol.ancestors().items()):
                if symbol not in inherited and symbol is not self:
                    inherited[symbol] = Type(
                        symbol, tuple([substitute(part, bindings) for part in seen.arguments])
                    )
        order = sorted(inherited, key=self._lookup_order)[:_MOST_ANCESTORS]
        found = {self: self.this} | {symbol: inherited[symbol] for symbol in order}
        # Asked while its own `extends` clause is being resolved, the answer is not final yet.
        self._ancestors = None if resolving and self.written_supertypes else found
        return found

    def _lookup_order(self, ancestor: "Symbol") -> tuple[bool, int]:
        return ancestor.is_interface != self.is_interface, -len(ancestor.ancestors())

    def member_type(self, name: str) -> "Symbol | None":
        if name in self.nested:
            return self.nested[name]
        for ancestor in self.ancestors():
            if name in ancestor.nested:
                return ancestor.nested[name]
        return None

    def field_owner(self, name: str) -> "Symbol | None":
        if name not in self._fields:
            owner = None
            for ancestor in self.ancestors():
                if name in ancestor.declaration.fields:
                    inherited = ancestor is self or name not in ancestor.declaration.private_fields
                    owner = ancestor if inherited else None
                    break
            self._fields[name] = owner
        return self._fields[name]

    def methods(self, name: str) -> list[Method]:
        """Every method of that name, the overriding ones before those that they override."""
        found = self._methods.get(name)
        if found is None:
            found = [Method(self, declared) for declared in self.declaration.methods.get(name, ())]
            for ancestor in self.ancestors() if name != CONSTRUCTOR else ():
                if ancestor is not self and name in ancestor.declaration.methods:
                    found += [
                        method
                        for method in ancestor.methods(name)[: len(ancestor.declaration.methods[name])]
                        if not method.declaration.private
                    ]
            self._methods[name] = found
        return found


_NO_MEMBERS = ClassDeclaration("", "class", -1, -1)
ARRAY = Symbol("[]", "array")
PRIMITIVES = {
    name: Symbol(name, "primitive")
    for name in ("byte", "short", "char", "int", "long", "float", "double", "boolean", "void", "null")
}


def bindings_of(instance: Type) -> Bindings:
    """Its class's type variables; None for those of a raw type or a `?`."""
    variables = instance.symbol.variables
    if len(variables) != len(instance.arguments):
        return dict.fromkeys(variables)
    return dict(zip(variables, instance.arguments, strict=True))


def substitute(formal: Type | None, bindings: Mapping[Symbol, Type | None]) -> Type | None:
    if formal is None or not bindings:
        return formal
    if formal.arguments:
        return Type(formal.symbol, tuple([substitute(part, bindings) for part in formal.arguments]))
    return bindings.get(formal.symbol, formal)


def as_ancestor(instance: Type, ancestor: Symbol) -> Type | None:
    """`ArrayList<String>` as `Iterable` is `Iterable<String>`."""
    if instance.symbol is ancestor:
        return instance
    return substitute(instance.symbol.ancestors().get(ancestor), bindings_of(instance))


def erasure(formal: Type | None) -> Type | None:
    if formal is None or formal.symbol.sort != "variable":
        return formal
    return next((bound.raw for bound in formal.symbol.ancestors() if bound.sort != "variable"), None)


def receiver_bindings(receiver: Type | None, owner: Symbol) -> Bindings:
    if not owner.variables:
        return {}
    return bindings_of((receiver and as_ancestor(receiver, owner)) or owner.raw)


def field_type(receiver: Type, owner: Symbol, name: str) -> Type | None:
    declared = owner.body.parse(owner.declaration.fields[name])
    return substitute(declared, receiver_bindings(receiver, owner)) or erasure(declared)
