"""Path patterns in .gitignore's syntax."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from paydown.core.errors import PaydownError

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


def compile_globs(patterns: Iterable[str], *, skip_invalid: bool = False) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec  # most runs have no patterns, and skip this import

    combined = GitIgnoreSpec.from_lines([])
    for pattern in patterns:
        try:
            combined += GitIgnoreSpec.from_lines([pattern])
        except (ValueError, re.error):
            if not skip_invalid:
                raise PaydownError(
                    f"'{pattern}' is no valid pattern. Write it as in a .gitignore file."
                ) from None
    return combined
