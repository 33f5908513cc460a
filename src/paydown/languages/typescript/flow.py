"""TypeScript's control flow and local variables."""

from paydown.languages.typescript.extract import grammar_for
from paydown.languages.typescript.walk import FUNCTIONS
from paydown.parsing.flow import Flow


def flow(suffix: str) -> Flow:
    return Flow(
        grammar_for(suffix),
        functions=FUNCTIONS.split(),
        blocks={"statement_block"},
        loops={"for_statement", "for_in_statement", "while_statement", "do_statement"},
        jumps={"break_statement", "continue_statement"},
        exits={"return_statement", "yield_expression"},
        declarations={
            "variable_declarator": "name",
            "for_in_statement": "left",
            "catch_clause": "parameter",
            **dict.fromkeys(("required_parameter", "optional_parameter"), "pattern"),
        },
        assignments={
            "assignment_expression": "left",
            "augmented_assignment_expression": "left",
            "update_expression": None,
        },
        members={},
        patterns={"array_pattern", "object_pattern", "pair_pattern", "rest_pattern"},
        hoisted={"function_declaration", "generator_function_declaration"},
    )
