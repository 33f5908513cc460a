"""Java's control flow and local variables."""

from paydown.languages.java.walk import GRAMMAR
from paydown.parsing.flow import Flow

_NAMED = (
    "variable_declarator",
    "formal_parameter",
    "catch_formal_parameter",
    "resource",
    "enhanced_for_statement",
)

FLOW = Flow(
    GRAMMAR,
    functions={"method_declaration", "constructor_declaration", "lambda_expression"},
    blocks={"block", "constructor_body"},
    loops={"for_statement", "enhanced_for_statement", "while_statement", "do_statement"},
    jumps={"break_statement", "continue_statement"},
    exits={"return_statement", "yield_statement", "explicit_constructor_invocation"},
    declarations={**dict.fromkeys((*_NAMED, "instanceof_expression"), "name"), "type_pattern": None},
    assignments={"assignment_expression": "left", "update_expression": None},
    members={"field_access": "field", "method_invocation": "name"},
    patterns=(),
)
