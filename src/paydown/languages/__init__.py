"""The supported languages. Each loads its grammar only when a repository has its files."""

from importlib import import_module

from paydown.parsing.language import Language

SUFFIXES = {".java": "java", ".py": "python"}


def suffix_of(path: str) -> str:
    return path[path.rfind(".") :]


def language_name(path: str) -> str | None:
    return SUFFIXES.get(suffix_of(path))


def load_language(name: str) -> Language:
    language: Language = import_module(f"paydown.languages.{name}").LANGUAGE
    return language
