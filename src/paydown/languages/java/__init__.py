"""Java: a unit is a top-level type, a component is a package."""

from paydown.languages.java.conventions import classify_files, classify_paths
from paydown.languages.java.extract import extract
from paydown.languages.java.flow import FLOW
from paydown.languages.java.link import link
from paydown.parsing.language import Language

LANGUAGE = Language(classify_paths, extract, classify_files, link, lambda suffix: FLOW)
