"""Python: a unit is a module, a component is a package."""

from paydown.languages.python.conventions import classify_files, classify_paths
from paydown.languages.python.extract import extract
from paydown.languages.python.flow import FLOW
from paydown.languages.python.layout import package_folders
from paydown.languages.python.link import link
from paydown.parsing.language import Language

LANGUAGE = Language(classify_paths, extract, classify_files, link, lambda suffix: FLOW, package_folders)
