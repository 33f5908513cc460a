"""Python's control flow and local variables."""

from paydown.languages.python.walk import GRAMMAR
from paydown.parsing.flow import Flow

FLOW = Flow(
    GRAMMAR,
    functions={"function_definition", "lambda"},
    blocks={"block"},
    loops={"for_statement", "while_statement"},
    jumps={"break_statement", "continue_statement"},
    exits={"return_statement", "yield"},
    declarations={
        **dict.fromkeys(("assignment", "for_statement"), "left"),
        **dict.fromkeys(("named_expression", "default_parameter", "typed_default_parameter"), "name"),
        **dict.fromkeys(("parameters", "typed_parameter", "as_pattern_target"), None),
    },
    receivers={"self", "cls"},
    assignments={"augmented_assignment": "left"},
    members={"attribute": "attribute", "keyword_argument": "name"},
    patterns={
        "pattern_list",
        "tuple_pattern",
        "list_pattern",
        "tuple",
        "list_splat_pattern",
        "dictionary_splat_pattern",
    },
)
