"""The supported languages. Each loads its grammar only when a repository has its files."""

from importlib import import_module

from paydown.parsing.language import Language

# Of two languages that declare one name, the earlier keeps it.
_SUFFIXES_OF = {
    "java": ".java",
    "python": ".py",
    "cpp": ".c .cc .cpp .cxx .h .hh .hpp .hxx .inl .ipp",
    "typescript": ".ts .tsx .mts .cts .js .jsx .mjs .cjs",
}
SUFFIXES = {suffix: name for name, suffixes in _SUFFIXES_OF.items() for suffix in suffixes.split()}


def suffix_of(path: str) -> str:
    return path[path.rfind(".") :]


def language_name(path: str) -> str | None:
    return SUFFIXES.get(suffix_of(path))


def load_language(name: str) -> Language:
    language: Language = import_module(f"paydown.languages.{name}").LANGUAGE
    return language
