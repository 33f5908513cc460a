"""Names for findings that survive edits to their code."""

import hashlib


def finding_id(*parts: str) -> str:
    return hashlib.sha1("\0".join(parts).encode(), usedforsecurity=False).hexdigest()[:12]
