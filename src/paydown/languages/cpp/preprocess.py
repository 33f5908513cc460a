"""Makes C and C++ parseable without running the preprocessor. Every line keeps its number."""

import re
from dataclasses import dataclass, field

from paydown.languages.cpp.program import Include
from paydown.parsing.syntax import check_scopes

# Every alternative in these patterns starts with a literal, which lets `re` skip ahead to it.
_COMMENT_OR_LITERAL = re.compile(
    r"""//(?:[^\n\\]++|\\.)*+
      | /\*(?:[^*]++|\*(?!/))*+(?:\*/)?
      | \#[ \t]*include[ \t]*["<][^">\n]*[">]
      | R(?:(?<!\wR)|(?<=\bu8R)|(?<=\b[uUL]R))"([^\s()\\]{0,16})\(.*?(?:\)\1"|\Z)
      | "(?:[^"\\\n]++|\\.)*+"
      | '(?<![0-9a-fA-F]')(?:[^'\\\n]|\\.[^'\n]{0,8})'""",
    re.VERBOSE | re.DOTALL,
)
_DIRECTIVE = re.compile(r"\s*#\s*(\w*)\s*(.*)")
_MACRO = r"[A-Z_][A-Z0-9_]{2,}"
_KEYWORD = r"[A-Z]+_(?:CONSTEXPR\d*|INLINE|NODISCARD|NORETURN)(?=\s+[A-Za-z_])"
_ARGUMENTS = r"(?:[ \t]*\((?:[^()\n]|\([^()\n]*\))*\))"
_DECORATION_IN_LINE = re.compile(
    rf"""\ (?=[A-Z_])(?:
      # class API Name
        (?:(?<=class\ )|(?<=struct\ )){_MACRO}{_ARGUMENTS}?(?=\s+\w+\s*(?:final\s*)?[{{]|\s+\w+\s*(?:final\s*)?:[^:])
      # a keyword's macro
      | {_KEYWORD}
      # f() LIB_OVERRIDE;
      | (?:(?<=\)\ )|(?<=const\ ))[A-Z]+_(?:OVERRIDE|FINAL|NOEXCEPT)(?=\s*[;{{])
      # class Name LIB_FINAL {{
      | [A-Z]+_FINAL(?=\s*(?:\{{|:\s*public\b))
      # f() LOCKS(m) {{
      | (?:(?<=\)\ )|(?<=const\ )|(?<=_\ )|(?<=^\ {{6}})){_MACRO}_[A-Z]+{_ARGUMENTS}(?=\s*\{{)
      | (?<=[\w)]\ )(?:GUARDED_BY|ABSL_GUARDED_BY|\w*LOCKS_[A-Z]+|__attribute__){_ARGUMENTS}
    )""",
    re.VERBOSE | re.MULTILINE,
)
_DECORATION_AT_START = re.compile(
    rf"""\n[ \t]*+(?:
      # API int name(
        {_MACRO}(?=[ \t]+(?!const\b)[\w:]+[ \t*&]+(?!const\b)[\w:*& \t]*\w[ \t]*\()
      # a keyword's macro
      | {_KEYWORD}
      # DISABLE_COPY(Name), which has no semicolon
      | (?=[A-Z]++_[A-Z_]*COPY)[A-Z_]++[ \t]*\(\w+\)[ \t]*$
      # a namespace's macro
      | {_MACRO}_(?:BEGIN|END)(?:_[A-Z_]+)?[ \t]*$|Q_OBJECT\b
    )""",
    re.VERBOSE | re.MULTILINE,
)


@dataclass
class Preprocessed:
    code: str = ""
    is_code: list[bool] = field(default_factory=list)
    includes: list[Include] = field(default_factory=list)
    macros: set[str] = field(default_factory=set)
    directives: dict[int, str] = field(default_factory=dict)
    """The text of the lines that were taken out, as they may use a header's names too."""


@dataclass
class _Conditional:
    skipping: bool
    unbalanced: bool = False
    balance: int = 0


def preprocess(source: str) -> Preprocessed:
    """Keeps every branch of an `#if`, but for `#if 0` and those that would open a bracket a second time."""
    lines, result = _COMMENT_OR_LITERAL.sub(_blank, source).split("\n"), Preprocessed()
    open_conditionals: list[_Conditional] = []
    continues = skipped = False
    for index, line in enumerate(lines):
        result.is_code.append(bool(line.strip()))
        directive = None if continues or "#" not in line else _DIRECTIVE.match(line)
        if directive or continues:
            continues, lines[index] = line.rstrip().endswith("\\"), ""
            word, rest = (directive[1], directive[2].strip()) if directive else ("", line)
            _follow(word, rest, open_conditionals)
            skipped = any(each.skipping for each in open_conditionals)
            _record(
                word,
                rest,
                index + 1,
                result,
                dead=any(each.skipping and not each.unbalanced for each in open_conditionals),
            )
        elif skipped:
            lines[index] = ""
        elif open_conditionals:
            open_conditionals[-1].balance += (
                line.count("{") + line.count("(") - line.count("}") - line.count(")")
            )
    result.code = _DECORATION_IN_LINE.sub(" ", _DECORATION_AT_START.sub("\n", "\n".join(["", *lines])))[1:]
    return result


def _follow(word: str, rest: str, open_conditionals: list[_Conditional]) -> None:
    if word in ("if", "ifdef", "ifndef"):
        open_conditionals.append(_Conditional(skipping=word == "if" and rest == "0"))
        check_scopes(len(open_conditionals))
    elif open_conditionals and word.startswith("el"):
        current = open_conditionals[-1]
        current.skipping = current.unbalanced = current.unbalanced or current.balance != 0
    elif open_conditionals and word == "endif":
        balance = open_conditionals.pop().balance
        if open_conditionals:
            open_conditionals[-1].balance += balance


def _record(word: str, rest: str, line: int, result: Preprocessed, dead: bool) -> None:
    if dead:
        return
    if word in ("include", "import") and (name := re.match(r'["<]([^">]+)', rest)):
        result.includes.append(Include(name[1].replace("\\", "/"), line, rest[0] == '"'))
        return
    if word == "define" and (name := re.match(r"\w+", rest)):
        result.macros.add(name[0])
    result.directives[line] = rest


def _blank(match: re.Match[str]) -> str:
    found = match[0]
    if found[0] == "/":
        return "\n" * found.count("\n") or " "
    return found if found[0] == "#" else "'c'" if found[0] == "'" else '""' + '\n""' * found.count("\n")
