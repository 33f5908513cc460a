"""Overload choice and type inference: JLS 15.12 and 18, reduced to what decides a receiver's class."""

from collections.abc import Sequence

from paydown.languages.java.symbols import (
    ARRAY,
    Bindings,
    Method,
    Symbol,
    Type,
    as_ancestor,
    erasure,
    receiver_bindings,
    substitute,
)

Argument = Type | int | None
"""A type; or a lambda's parameter count, -1 for a method reference; or unknown."""

_WIDENING = ("byte", "short", "char", "int", "long", "float", "double")
BOXES = {"int": "Integer", "char": "Character"} | {
    name: name.title() for name in ("byte", "short", "long", "float", "double", "boolean")
}
_OBJECT_METHODS = ("equals", "hashCode", "toString")

# What it costs to pass an argument. The steps mirror the phases in which javac looks for a method.
_UNSURE, _AS_OBJECT, _BOXING, _VARARGS, _MISMATCH = 30, 40, 200, 1000, 10_000


class Invocation:
    """A chosen method, and what is known so far of its type variables and its class's."""

    __slots__ = ("_bindings", "_formals", "_returns", "_spread")

    def __init__(
        self,
        method: Method,
        receiver: Type | None,
        arguments: Sequence[Argument],
        explicit: Sequence[Type | None] = (),
    ) -> None:
        variables, self._formals, self._returns = method.signature()
        self._bindings = receiver_bindings(receiver, method.owner)
        self._spread = _spreads(method, arguments)
        if variables or self._bindings:
            self._bindings.update(dict.fromkeys(variables))
            self._bindings.update(zip(variables, explicit, strict=False))
            for position, argument in enumerate(arguments):
                if isinstance(argument, Type):
                    self.bind(position, argument)

    def expected(self, position: int) -> Type | None:
        return substitute(_formal(self._formals, position, self._spread), self._bindings)

    def bind(self, position: int, actual: Type | None) -> None:
        unify(_formal(self._formals, position, self._spread), actual, self._bindings)

    def bind_result(self, expected: Type | None) -> None:
        if self._returns is not None and self._returns.arguments:
            unify(self._returns, expected, self._bindings)

    def result(self) -> Type | None:
        return substitute(self._returns, self._bindings) or erasure(self._returns)


def unify(formal: Type | None, actual: Type | None, bindings: Bindings) -> None:
    """Fills the open bindings of the variables in `formal` from the matching parts of `actual`."""
    if formal is None or actual is None or actual.symbol.sort == "primitive":
        return
    if formal.symbol in bindings:
        known = bindings[formal.symbol]
        if known is None or (known.symbol is actual.symbol and None in known.arguments):
            bindings[formal.symbol] = actual
    elif formal.arguments:
        if seen := as_ancestor(actual, formal.symbol):
            actual = seen
        elif seen := as_ancestor(formal, actual.symbol):
            formal = seen
        else:
            return
        for formal_part, actual_part in zip(formal.arguments, actual.arguments, strict=False):
            unify(formal_part, actual_part, bindings)


def common_type(first: Type | None, second: Type | None) -> Type | None:
    if first is None or first.symbol.name == "null":
        return second
    if second is None or second.symbol.name == "null" or first.symbol is second.symbol:
        return first
    shared = [ancestor for ancestor in first.symbol.ancestors() if ancestor in second.symbol.ancestors()]
    nearest = max(shared, key=lambda ancestor: len(ancestor.ancestors()), default=None)
    return as_ancestor(first, nearest) if nearest else None


def promoted(left: Type | None, right: Type | None) -> str | None:
    """The name of the type of `left + right` and the like."""
    names = [operand.symbol.name for operand in (left, right) if operand]
    if "String" in names:
        return "java.lang.String"
    if len(names) < 2:
        return None
    lowered = [name.lower() for name in names]
    return next((name for name in ("boolean", "double", "float", "long") if name in lowered), "int")


def functional_method(symbol: Symbol) -> Method | None:
    implemented = set()
    for ancestor in symbol.ancestors() if symbol.is_interface else ():
        for name, overloads in ancestor.declaration.methods.items() if ancestor.is_interface else ():
            for position, declared in enumerate(overloads):
                shape = name, len(declared.parameters)
                if not declared.abstract:
                    implemented.add(shape)
                elif name not in _OBJECT_METHODS and (ancestor is symbol or shape not in implemented):
                    return ancestor.methods(name)[position]
    return None


def choose(candidates: list[Method], receiver: Type | None, arguments: Sequence[Argument]) -> Method | None:
    count = len(arguments)
    if len(candidates) == 1 and len(candidates[0].declaration.parameters) == count:
        return candidates[0]
    fitting = [
        method
        for method in candidates
        if len(method.declaration.parameters) == count
        or (method.declaration.varargs and len(method.declaration.parameters) <= count + 1)
    ]
    if len(fitting) < 2 or not (count or fitting[0].declaration.varargs):
        return fitting[0] if fitting else None
    return min(fitting, key=lambda method: _call_cost(method, receiver, arguments))


def _call_cost(method: Method, receiver: Type | None, arguments: Sequence[Argument]) -> int:
    formals, spread = method.signature()[1], _spreads(method, arguments)
    bindings = receiver_bindings(receiver, method.owner)
    total = _VARARGS if spread else 0
    for position, argument in enumerate(arguments):
        formal = _formal(formals, position, spread)
        if formal is not None and bindings.get(formal.symbol):
            formal = bindings[formal.symbol]
        total += _cost(argument, formal)
    return total


def _cost(argument: Argument, formal: Type | None) -> int:
    if argument is None or formal is None:
        return 0
    if isinstance(argument, int):
        return _function_cost(argument, formal.symbol)
    if argument.symbol is formal.symbol and formal.symbol is not ARRAY:
        return 0
    formal = erasure(formal) or formal
    given, wanted = argument.symbol, formal.symbol
    if given.name == "null":
        return _MISMATCH if wanted.sort == "primitive" else int(wanted.name == "Object")
    if "primitive" in (given.sort, wanted.sort):
        return _primitive_cost(given, wanted)
    if given is ARRAY and wanted is ARRAY:
        element = _cost(argument.arguments[0], formal.arguments[0])
        return _MISMATCH if element >= _BOXING else element
    if wanted.name == "Object":
        return _AS_OBJECT
    ancestors = given.ancestors()
    if wanted in ancestors:
        return min(len(ancestors) - len(wanted.ancestors()), _UNSURE)
    # A library's class may have any supertype but one of this project's.
    unknown_ancestry = any(ancestor.sort == "external" for ancestor in ancestors)
    library_type = wanted.node is None and wanted is not ARRAY and wanted.name != "String"
    return _UNSURE if unknown_ancestry and library_type else _MISMATCH


def _primitive_cost(given: Symbol, wanted: Symbol) -> int:
    if given.sort != "primitive":
        unboxed = [name for name, box in BOXES.items() if box == given.name]
        return _BOXING + _widening_cost(unboxed[0], wanted.name) if unboxed else _MISMATCH
    if wanted.sort == "primitive":
        return _widening_cost(given.name, wanted.name)
    if wanted.name == BOXES.get(given.name):
        return _BOXING
    return (
        _BOXING + _AS_OBJECT
        if wanted.name in ("Object", "Number", "Comparable", "Serializable")
        else _MISMATCH
    )


def _widening_cost(given: str, wanted: str) -> int:
    if given == wanted:
        return 0
    if given in _WIDENING and wanted in _WIDENING[_WIDENING.index(given) :] and wanted != "char":
        return _WIDENING.index(wanted) - _WIDENING.index(given)
    return _MISMATCH


def _function_cost(parameters: int, wanted: Symbol) -> int:
    if wanted.sort == "external":
        return _UNSURE
    method = functional_method(wanted)
    return 0 if method and parameters in (-1, len(method.declaration.parameters)) else _MISMATCH


def _spreads(method: Method, arguments: Sequence[Argument]) -> bool:
    if not method.declaration.varargs:
        return False
    if len(arguments) != len(method.declaration.parameters):
        return True
    last = arguments[-1]
    return not (isinstance(last, Type) and (last.symbol is ARRAY or last.symbol.name == "null"))


def _formal(formals: list[Type | None], position: int, spread: bool) -> Type | None:
    if spread and position >= len(formals) - 1:
        array = formals[-1]
        return array.arguments[0] if array and array.arguments else None
    return formals[position] if position < len(formals) else None
