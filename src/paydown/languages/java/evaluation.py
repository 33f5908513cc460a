"""Runs a file's steps to find which classes each line uses."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

import msgspec

from paydown.languages.java import program as p
from paydown.languages.java.inference import (
    Argument,
    Invocation,
    choose,
    common_type,
    functional_method,
    promoted,
    unify,
)
from paydown.languages.java.scopes import Scope
from paydown.languages.java.symbols import (
    ARRAY,
    Symbol,
    Type,
    as_ancestor,
    erasure,
    field_type,
    receiver_bindings,
    substitute,
)


@dataclass
class Uses:
    """What one named class uses. Classes are numbered by `Symbol.node`."""

    lines: dict[int | None, set[int]] = field(default_factory=lambda: defaultdict(set))
    permitted: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    inherited: set[int] = field(default_factory=set)
    accesses: list[tuple[int, int, str, bool]] = field(default_factory=list)


class Evaluation:
    """One method per kind of step; `program.py` lists their operands."""

    def __init__(self, program: p.Program, symbols: list[Symbol], scope: Scope) -> None:
        self._program, self._symbols = program, symbols
        self._scope = self._body = self._file_scope = scope
        self._entered: list[tuple[Symbol, Scope, Scope, Uses]] = []
        self._class = ARRAY
        self._current = Uses()
        self._lines = self._current.lines
        self._invocations: dict[int, Invocation] = {}
        self._slots: list[Type | None] = [scope.parse(name) if name else None for name in p.LITERAL_TYPES]
        self._uses: dict[int, Uses] = defaultdict(Uses)

    def run(self) -> dict[int, Uses]:
        """The uses of each class, by its index in `FileFacts.classes`."""
        handlers: dict[int, Callable[[p.Step], Type | None]] = {
            p.ENTER: self._enter,
            p.MEMBER: self._begin_member,
            p.LEAVE: self._leave,
            p.TYPE: self._type,
            p.INHERIT: self._inherit,
            p.PERMIT: self._permit,
            p.NAME: self._name,
            p.FIELD: self._field,
            p.CALL: self._call,
            p.ARGUMENT: self._argument,
            p.BIND: self._bind,
            p.PARAMETER: self._parameter,
            p.LAMBDA: lambda step: _function_type(self._slots[step[1]], self._slots[step[2]]),
            p.REFERENCE: self._reference,
            p.SUPER: self._super,
            p.CASE: self._case,
            p.ARRAY: self._array,
            p.ELEMENT: self._element,
            p.COMPONENT: self._component,
            p.EITHER: lambda step: common_type(self._slots[step[1]], self._slots[step[2]]),
            p.ARITHMETIC: self._arithmetic,
        }
        append = self._slots.append
        for step in msgspec.msgpack.decode(self._program.steps):
            append(handlers[step[0]](step))
        return self._uses

    def _enter(self, step: p.Step) -> Type:
        symbol: Symbol = self._symbols[step[1]]
        declaration = symbol.declaration
        if declaration.local:
            if declaration.name:  # in scope for the rest of the member
                self._scope = Scope(self._scope.file, self._scope, {declaration.name: symbol})
            self._scope.open_class(symbol)
        self._entered.append((self._class, self._scope, self._body, self._current))
        assert isinstance(symbol.header, Scope) and isinstance(symbol.body, Scope)
        self._class, self._scope, self._body = symbol, symbol.header, symbol.body
        self._current = self._uses[declaration.facts]
        self._lines = self._current.lines
        return symbol.this

    def _begin_member(self, step: p.Step) -> None:
        self._scope = self._body.with_variables(step[1])[0]

    def _leave(self, step: p.Step) -> None:
        self._class, self._scope, self._body, self._current = self._entered.pop()
        self._lines = self._current.lines

    def _type(self, step: p.Step) -> Type | None:
        found, mentions = self._scope.read(step[2])
        for node, offset in mentions:
            self._lines[node].add(step[1] + offset)
        return found

    def _inherit(self, step: p.Step) -> None:
        found = self._type(step)
        if found and found.symbol.node is not None:
            self._current.inherited.add(found.symbol.node)

    def _permit(self, step: p.Step) -> None:
        for node, offset in self._scope.read(step[2])[1]:
            self._current.permitted[node].add(step[1] + offset)

    def _name(self, step: p.Step) -> Type | None:
        _, line, name = step
        owner, found = self._scope.find_value(name)
        self._lines[owner.node].add(line)
        return found

    def _case(self, step: p.Step) -> None:
        _, line, slot, name = step
        selector = self._slots[slot]
        if selector and selector.symbol.declaration.kind == "enum":
            self._lines[selector.symbol.node].add(line)
        elif found := self._scope.find_field(name):
            self._lines[found[1].node].add(line)

    def _field(self, step: p.Step) -> Type | None:
        _, line, slot, name = step
        receiver = self._slots[slot]
        if receiver is None:
            return None
        holder = receiver.symbol
        self._lines[holder.node].add(line)
        if name == "class":
            return self._class_of(receiver)
        if holder is ARRAY:
            return self._slots[p.INT]
        if owner := holder.field_owner(name):
            self._use_member(line, holder, owner, name, False)
            return field_type(receiver, owner, name)
        nested = (
            self._scope.file.select(holder, name) if holder.sort == "package" else holder.member_type(name)
        )
        if nested is None:
            return None
        self._lines[nested.node].add(line)
        return nested.raw

    def _call(self, step: p.Step) -> Type | None:
        _, line, slot, name, operands, expected, explicit = step
        slots = self._slots
        if slot == p.NO_RECEIVER:
            receiver, candidates = self._scope.find_methods(name)
        elif receiver := slots[slot]:
            if receiver.symbol is ARRAY:
                return self._array_call(line, receiver, name)
            self._lines[receiver.symbol.node].add(line)
            candidates = receiver.symbol.methods(name)
        else:
            return None
        arguments: list[Argument] = [
            slots[index] if index >= 0 else p.LAMBDA_SHAPE - index for index in operands
        ]
        method = choose(candidates, receiver, arguments) if candidates else None
        if method is None:
            return receiver if name == p.CONSTRUCTOR else None
        self._use_member(line, receiver.symbol if receiver else method.owner, method.owner, name, True)
        if name == "getClass" and receiver and not operands:
            return self._class_of(receiver)
        variables, _, returns = method.signature()
        if not (variables or method.owner.variables or (operands and min(operands) <= p.UNKNOWN)):
            return returns  # nothing to infer, and no lambda will ask what is expected of it
        invocation = Invocation(method, receiver, arguments, [slots[index] for index in explicit])
        if expected:
            invocation.bind_result(slots[expected])
        self._invocations[len(slots)] = invocation
        return invocation.result()

    def _array_call(self, line: int, array: Type, name: str) -> Type | None:
        if name == "clone":
            return array
        root = self._scope.file.qualified("java.lang.Object")
        self._lines[root.node].add(line)
        return next((method.signature()[2] for method in root.methods(name)), None)

    def _use_member(self, line: int, holder: Symbol, owner: Symbol, name: str, is_call: bool) -> None:
        self._lines[owner.node].add(line)
        node = holder.node
        if node is not None and node != self._class.node and holder not in self._class.ancestors():
            self._current.accesses.append((line, node, name, is_call))

    def _class_of(self, instance: Type) -> Type:
        return Type(self._scope.file.qualified("java.lang.Class"), (instance,))

    def _argument(self, step: p.Step) -> Type | None:
        invocation = self._invocations.get(step[1])
        return invocation.expected(step[2]) if invocation else None

    def _bind(self, step: p.Step) -> Type | None:
        invocation = self._invocations.get(step[1])
        if invocation is None:
            return self._slots[int(step[1])]
        invocation.bind(step[2], self._slots[step[3]])
        return invocation.result()

    def _parameter(self, step: p.Step) -> Type | None:
        """Position -1 is the result."""
        types: list[Type | None] = _function_signature(self._slots[step[1]])
        position: int = step[2]
        return types[position] if types and position < len(types) - 1 else None

    def _reference(self, step: p.Step) -> Type | None:
        _, line, slot, name, expected = step
        receiver, function = self._slots[slot], self._slots[expected]
        if receiver is None:
            return None
        self._lines[receiver.symbol.node].add(line)
        if name == p.CONSTRUCTOR:
            return _function_type(function, receiver)
        candidates, arguments = receiver.symbol.methods(name), _function_signature(function)[:-1]
        method = choose(candidates, receiver, arguments) if function else None
        first = arguments[0] if arguments else None
        unbound = first and as_ancestor(first, receiver.symbol)  # Type::method takes its receiver first
        if method is None or unbound:
            instance_method = choose(candidates, unbound or receiver, arguments[1:])
            if instance_method:
                method, receiver, arguments = instance_method, unbound or receiver, arguments[1:]
        method = method or next(iter(candidates), None)
        if method is None:
            return None
        self._use_member(line, receiver.symbol, method.owner, name, True)
        return _function_type(function, Invocation(method, receiver, arguments).result())

    def _super(self, step: p.Step) -> Type | None:
        qualifier: Type | None = self._slots[step[1]]
        if qualifier is None:
            return None
        if qualifier.symbol.is_interface and qualifier.symbol is not self._class:
            return as_ancestor(self._class.this, qualifier.symbol)
        return qualifier.symbol.superclass()

    def _array(self, step: p.Step) -> Type | None:
        found: Type | None = self._slots[step[1]]
        for _ in range(step[2]):
            found = Type(ARRAY, (found,))
        return found

    def _element(self, step: p.Step) -> Type | None:
        found: Type | None = self._slots[step[1]]
        if found and found.symbol is not ARRAY:
            found = as_ancestor(found, self._scope.file.qualified("java.lang.Iterable"))
        return found.arguments[0] if found and found.arguments else None

    def _component(self, step: p.Step) -> Type | None:
        record = self._slots[step[1]]
        constructors = record.symbol.methods(p.CONSTRUCTOR) if record else []
        return Invocation(constructors[0], record, ()).expected(step[2]) if constructors else None

    def _arithmetic(self, step: p.Step) -> Type | None:
        name = promoted(self._slots[step[1]], self._slots[step[2]])
        return self._file_scope.parse(name) if name else None


def _function_signature(function: Type | None) -> list[Type | None]:
    """A functional interface's parameter types, then its return type; empty if it is unknown."""
    method = function and functional_method(function.symbol)
    if not method:
        return []
    _, parameters, returns = method.signature()
    bindings = receiver_bindings(function, method.owner)
    return [substitute(part, bindings) or erasure(part) for part in parameters] + [
        substitute(returns, bindings)
    ]


def _function_type(function: Type | None, result: Type | None) -> Type | None:
    """The functional interface with its open type arguments filled from the function's result."""
    if function is None or not (signature := _function_signature(function.symbol.this)):
        return function
    bindings = receiver_bindings(function, function.symbol)
    unify(signature[-1], result, bindings)
    return Type(function.symbol, tuple(bindings.values()))
