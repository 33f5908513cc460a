"""Names for findings that survive edits to their code."""

import hashlib


def finding_id(*parts: str) -> str:
    digest = hashlib.sha1("\0".join(parts).encode(), usedforsecurity=False)
    # It starts with a letter, or a spreadsheet would turn some ids into numbers.
    return "abcdef"[digest.digest()[-1] % 6] + digest.hexdigest()[:11]
