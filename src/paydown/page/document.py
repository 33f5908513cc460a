"""Joins the scripts, styles and data into one file that can make no request."""

import base64
import hashlib
import re
from importlib.resources import files

import msgspec

# In the order in which each needs the others. They are modules so that the linter can check their names.
_SCRIPTS = """
dom store code charts squarify treemap diagram evidence judging overview findings finding matrix architecture
trend main
"""
_STYLES = "theme layout figures"
_MODULE_SYNTAX = re.compile(r"^import [^;]+;\n|^export ", re.MULTILINE)


def render_page(data: object, token: str = "") -> str:
    """With a token, the page may talk to the server that it came from."""
    script = '"use strict";\n' + _MODULE_SYNTAX.sub("", _joined("scripts", _SCRIPTS, "js"))
    policy = f"; script-src {_hash(script)}" + "; connect-src 'self'" * bool(token)
    payload = (
        msgspec.json.encode(data).decode().replace("<", "\\u003c")
    )  # so that no text can end the element
    body = f"""<noscript>This report needs JavaScript.</noscript>
<script type="application/json" id="data">{payload}</script>
<script>{script}</script>"""
    return _document(body, _STYLES, policy, token)


def render_still_page(body: str, styles: str) -> str:
    """One that can run no script."""
    return _document(body, styles, "", "")


def _document(body: str, styles: str, allowed: str, token: str) -> str:
    style = _joined("styles", styles, "css")
    policy = (
        f"default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src {_hash(style)}"
    )
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}{allowed}">
<meta name="paydown-token" content="{token}">
<title>Paydown</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body>
{body}
</body>
</html>
"""


def _joined(folder: str, names: str, suffix: str) -> str:
    return "\n".join(
        files("paydown.page").joinpath(folder, f"{name}.{suffix}").read_text("utf-8")
        for name in names.split()
    )


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
