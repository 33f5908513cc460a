"""C's and C++'s control flow and local variables."""

from paydown.languages.cpp.extract import grammar_for
from paydown.parsing.flow import Flow

_DECLARING = (
    "declaration",
    "init_declarator",
    "parameter_declaration",
    "optional_parameter_declaration",
    "for_range_loop",
)


def flow(suffix: str) -> Flow:
    return Flow(
        grammar_for(suffix),
        functions={"function_definition", "lambda_expression"},
        blocks={"compound_statement"},
        loops={"for_statement", "for_range_loop", "while_statement", "do_statement"},
        jumps={"break_statement", "continue_statement"},
        exits={
            "return_statement",
            "goto_statement",
            "labeled_statement",
            "co_return_statement",
            "co_yield_statement",
        },
        declarations=dict.fromkeys(_DECLARING, "declarator"),
        # Taking a variable's address may let a callee write it.
        assignments={
            "assignment_expression": "left",
            "update_expression": None,
            "pointer_expression": "argument",
        },
        members={},
        patterns={
            "pointer_declarator",
            "reference_declarator",
            "array_declarator",
            "structured_binding_declarator",
        },
    )
