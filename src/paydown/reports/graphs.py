"""The dependency graph, in the formats that other tools read."""

from collections.abc import Callable
from xml.etree import ElementTree

from paydown.graph.model import Graph
from paydown.reports.escaping import csv_text, printable

_GRAPHML = "http://graphml.graphdrawing.org/xmlns"
_DOT_STYLES = {"runtime": "solid", "lazy": "dashed", "type-only": "dotted"}


def _csv(graph: Graph) -> str:
    rows = ((edge.source, edge.target, edge.weight, edge.kind) for edge in graph.edges.values())
    return csv_text(("source", "target", "weight", "kind"), rows)


def _graphml(graph: Graph) -> str:
    root = ElementTree.Element("graphml", xmlns=_GRAPHML)
    for owner, name, kind in (("node", "loc", "int"), ("edge", "weight", "int"), ("edge", "kind", "string")):
        ElementTree.SubElement(root, "key", {"id": name, "for": owner, "attr.name": name, "attr.type": kind})
    body = ElementTree.SubElement(root, "graph", edgedefault="directed")

    def add(tag: str, identity: dict[str, str], **values: object) -> None:
        element = ElementTree.SubElement(body, tag, {key: printable(name) for key, name in identity.items()})
        for key, value in values.items():
            ElementTree.SubElement(element, "data", key=key).text = str(value)

    for name, node in graph.nodes.items():
        add("node", {"id": name}, loc=node.loc)
    for edge in graph.edges.values():
        add("edge", {"source": edge.source, "target": edge.target}, weight=edge.weight, kind=edge.kind)
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'


def _dot(graph: Graph) -> str:
    quoted = {
        name: '"' + printable(name).replace("\\", "\\\\").replace('"', '\\"') + '"' for name in graph.nodes
    }
    lines = [f"  {name};" for name in quoted.values()]
    lines += [
        f"  {quoted[edge.source]} -> {quoted[edge.target]} [label={edge.weight}, style={_DOT_STYLES[edge.kind]}];"
        for edge in graph.edges.values()
    ]
    return "\n".join(["digraph dependencies {", "  node [shape=box];", *lines, "}"]) + "\n"


def _mermaid(graph: Graph) -> str:
    ids = {name: f"n{number}" for number, name in enumerate(graph.nodes)}
    lines = [f'  {ids[name]}["{_mermaid_label(name)}"]' for name in graph.nodes]
    lines += [
        f"  {ids[edge.source]} {'-->' if edge.kind == 'runtime' else '-.->'}|{edge.weight}| {ids[edge.target]}"
        for edge in graph.edges.values()
    ]
    return "\n".join(["flowchart LR", *lines]) + "\n"


def _mermaid_label(name: str) -> str:
    """Mermaid reads HTML and Markdown in labels; its entity codes are plain text."""
    return "".join(
        char if char.isalnum() or char in " ./_-" else f"#{ord(char)};" for char in printable(name)
    )


GRAPH_FORMATS: dict[str, Callable[[Graph], str]] = {
    "csv": _csv,
    "graphml": _graphml,
    "dot": _dot,
    "mermaid": _mermaid,
}
