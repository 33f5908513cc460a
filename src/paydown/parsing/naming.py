"""Keeps names unique where several build modules declare the same one."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from paydown.core.facts import Unit
from paydown.core.sequences import shared_prefix


def tell_apart(units: Sequence[Unit], modules: Sequence[str]) -> list[Unit]:
    """A name that several files declare gains `@` and its module, or else its path."""
    copies = Counter(unit.name for unit in units)
    in_module = Counter((unit.name, module) for unit, module in zip(units, modules, strict=True))
    # Modules that both declare a unit are never loaded together, so their packages are not one package.
    apart = {
        unit.component
        for unit, module in zip(units, modules, strict=True)
        if copies[unit.name] > in_module[unit.name, module]
    }
    result = []
    for unit, module in zip(units, modules, strict=True):
        if unit.component in apart:
            unit = replace(unit, component=f"{unit.component}@{module}")
        if copies[unit.name] > 1:
            unit = replace(
                unit, name=f"{unit.name}@{module if in_module[unit.name, module] == 1 else unit.path}"
            )
        result.append(unit)
    return result


def member_name(unit: Unit, relative: str) -> str:
    """The project-wide name of a class inside a unit."""
    name, at, module = unit.name.partition("@")
    return f"{name}.{relative}{at}{module}" if relative else unit.name


def nearness(first: str, second: str) -> int:
    """How many leading folders two paths share."""
    return shared_prefix(first.split("/"), second.split("/"))
