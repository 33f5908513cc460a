"""Turns one file's bytes into facts, or into the reason why it has none."""

from paydown.core.facts import FileFacts
from paydown.languages import SUFFIXES, load_language, suffix_of
from paydown.parsing.syntax import MAX_NESTING, MAX_SCOPES, TooManyScopes, decode_source, deep_recursion
from paydown.sources.tree import MAX_FILE_BYTES

READER_FAILED = "not analysed: Paydown's reader failed on it"
_BINARY_PROBE = 8000  # as far as git looks


def extract_file(path: str, content: bytes) -> FileFacts:
    if len(content) > MAX_FILE_BYTES:
        return FileFacts(problem=f"not analysed: larger than {MAX_FILE_BYTES >> 20} MB")
    if b"\0" in content[:_BINARY_PROBE]:
        return FileFacts(problem="not analysed: it is binary or UTF-16; save it as UTF-8")
    suffix = suffix_of(path)
    try:
        with deep_recursion():
            return load_language(SUFFIXES[suffix]).extract(decode_source(content), suffix)
    except RecursionError:
        return FileFacts(problem=f"not analysed: nested more than {MAX_NESTING:,} deep")
    except TooManyScopes:
        return FileFacts(problem=f"not analysed: classes or #if nested more than {MAX_SCOPES} deep")
    except LookupError as error:  # recovery from a syntax error can give a node any children, or none
        return FileFacts(problem=f"{READER_FAILED} ({error!r})")
