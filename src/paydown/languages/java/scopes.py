"""What a name means at a place in a Java file (JLS 6.4 and 6.5)."""

import re
from collections.abc import Callable, Iterator

from paydown.languages.java.program import ClassDeclaration, Program, TypeParameters
from paydown.languages.java.symbols import ARRAY, PRIMITIVES, Method, Sort, Symbol, Type, field_type

_TOKEN = re.compile(r"@\s*([\w$.]+)(?:\s*\([^()]*\))?|[\w$]+|[<>,.\[\n]")

Mentions = list[tuple[int, int]]
"""The analysed classes that a type's text names, each with its line counted from the text's first."""


class FileScope:
    """Imports and the package. `find` looks up a top-level class by package and name.

    `opaque` gives the one symbol of a package or an unknown library's class. `qualified` remembers what full names
    mean, which is the same for all files of a folder.
    """

    def __init__(
        self,
        program: Program,
        find: Callable[[str, str], Symbol | None],
        opaque: Callable[[str, Sort], Symbol],
        qualified: dict[str, Symbol],
    ) -> None:
        self._package, self._find, self._opaque = program.package, find, opaque
        self._single: dict[str, str] = {}
        self._on_demand = []
        self._static: dict[str, list[str]] = {}
        self.own: dict[str, Symbol] = {}
        for imported in program.imports:
            holder, _, name = imported.rpartition(".")
            if name == "*":
                self._on_demand.append(holder or "*")
            else:
                self._single[name] = imported
        self._on_demand.append("java.lang")
        for imported in program.static_imports:
            holder, _, name = imported.rpartition(".")
            self._static.setdefault(name, []).append(holder)
        self._qualified = qualified

    def find_type(self, name: str) -> Symbol:
        if found := self.own.get(name) or PRIMITIVES.get(name):
            return found
        if name in self._single:
            return self.qualified(self._single[name])
        for holder in self._static.get(name, ()):
            if found := self.qualified(holder).member_type(name):
                return found
        if found := self._find(self._package, name):
            return found
        for holder in self._on_demand + self._static.get("*", []):
            if found := self._find(holder, name) or self.qualified(holder).member_type(name):
                return found
        return self._unknown("", name)

    def static_holders(self, name: str) -> Iterator[Symbol]:
        """The classes whose static member of that name an import may have brought in."""
        return map(self.qualified, self._static.get(name, []) + self._static.get("*", []))

    def qualified(self, dotted: str) -> Symbol:
        if dotted not in self._qualified:
            head, *rest = dotted.split(".")
            symbol = self._find("", head) or self._opaque(head, "package")
            for name in rest:
                symbol = self.select(symbol, name)
            self._qualified[dotted] = symbol
        return self._qualified[dotted]

    def select(self, holder: Symbol, name: str) -> Symbol:
        if holder.sort == "package":
            return self._find(holder.name, name) or self._unknown(holder.name + ".", name)
        return holder.member_type(name) or self._opaque(name, "external")

    def _unknown(self, prefix: str, name: str) -> Symbol:
        # Upper-case packages exist, as in org.omg.CORBA, and `_find` reports them.
        return (
            self._opaque(name, "external") if name[:1].isupper() else self._opaque(prefix + name, "package")
        )


class Scope:
    """Adds type variables, a local class, or the members of a class to the scope around it."""

    def __init__(
        self,
        file: FileScope,
        parent: "Scope | None" = None,
        types: dict[str, Symbol] | None = None,
        members: Symbol | None = None,
    ) -> None:
        self.file, self.parent, self.members = file, parent, members
        self._types = types or {}
        self._values: dict[str, tuple[Symbol, Type | None]] = {}
        self._parsed: dict[str, tuple[Type | None, Mentions]] = {}

    def with_variables(self, parameters: TypeParameters) -> "tuple[Scope, list[Symbol]]":
        if not parameters:
            return self, []
        variables = [Symbol(name, "variable") for name, _ in parameters]
        scope = Scope(self.file, self, {variable.name: variable for variable in variables})
        for variable, (_, bounds) in zip(variables, parameters, strict=True):
            variable.header, variable.written_supertypes = scope, list(bounds) or ["java.lang.Object"]
        return scope, variables

    def open_class(self, symbol: Symbol) -> "Scope":
        """Gives a class that is declared here its scopes, and returns its body's."""
        header, symbol.variables = self.with_variables(symbol.declaration.type_parameters)
        symbol.this = Type(symbol, tuple(variable.raw for variable in symbol.variables))
        symbol.written_supertypes = _all_supertypes(symbol.declaration)
        body = Scope(self.file, header, {variable.name: variable for variable in symbol.variables}, symbol)
        symbol.header, symbol.body = header, body
        return body

    def find_type(self, name: str) -> Symbol:
        found = self._types.get(name)
        if found is None:
            found = self.members.member_type(name) if self.members else None
            found = found or (self.parent or self.file).find_type(name)
            self._types[name] = found
        return found

    def find_field(self, name: str) -> tuple[Symbol, Symbol] | None:
        """The class through which the field is in scope, and the one that declares it."""
        for holder in self._holders(name):
            if owner := holder.field_owner(name):
                return holder, owner
        return None

    def find_value(self, name: str) -> tuple[Symbol, Type | None]:
        """What a name in an expression uses, and its type: a field, or else a class or package."""
        found = self._values.get(name)
        if found is None:
            if field := self.find_field(name):
                found = field[1], field_type(field[0].this, field[1], name)
            else:
                symbol = self.find_type(name)
                found = symbol, None if symbol.sort == "external" else symbol.raw
            self._values[name] = found
        return found

    def find_methods(self, name: str) -> tuple[Type | None, list[Method]]:
        """The innermost class with a method of that name wins; static imports pool theirs."""
        scope: Scope | None = self
        while scope:
            if scope.members and (found := scope.members.methods(name)):
                return scope.members.this, found
            scope = scope.parent
        return None, [method for holder in self.file.static_holders(name) for method in holder.methods(name)]

    def _holders(self, name: str) -> Iterator[Symbol]:
        scope: Scope | None = self
        while scope:
            if scope.members:
                yield scope.members
            scope = scope.parent
        yield from self.file.static_holders(name)

    def parse(self, written: str) -> Type | None:
        return self.read(written)[0]

    def read(self, written: str) -> tuple[Type | None, Mentions]:
        found = self._parsed.get(written)
        if found is None:
            found = self._parsed[written] = self._read(written)
        return found

    def _read(self, written: str) -> tuple[Type | None, Mentions]:
        if written.isidentifier():
            symbol = self.find_type(written)
            return symbol.raw, [] if symbol.node is None else [(symbol.node, 0)]
        mentions: Mentions = []
        open_lists: list[tuple[Type | None, list[Type | None]]] = []
        current: Type | None = None
        line, selecting = 0, False
        for match in _TOKEN.finditer(written):
            token = match[0]
            if token == "\n":
                line += 1
            elif match[1]:
                mentions += [(node, line) for node, _ in self.read(match[1])[1]]
                line += token.count("\n")
            elif token == "<":
                open_lists.append((current, []))
                current = None
            elif token in ",>" and open_lists:
                open_lists[-1][1].append(current)
                current = None
                if token == ">":
                    generic, arguments = open_lists.pop()
                    current = generic and Type(generic.symbol, tuple(arguments))
            elif token == "[":
                current = Type(ARRAY, (current,))
            elif token == ".":
                selecting = True
            elif token not in ("extends", "super"):  # a wildcard stands for its bound
                symbol = (
                    self.file.select(current.symbol, token)
                    if selecting and current
                    else self.find_type(token)
                )
                current, selecting = symbol.raw, False
                if symbol.node is not None:
                    mentions.append((symbol.node, line))
        return current, mentions


def _all_supertypes(declaration: ClassDeclaration) -> list[str]:
    implicit = {
        "enum": [f"java.lang.Enum<{declaration.name}>"],
        "record": ["java.lang.Record"],
        "annotation": ["java.lang.annotation.Annotation"],
    }
    return [*implicit.get(declaration.kind, ()), *declaration.supertypes, "java.lang.Object"]
