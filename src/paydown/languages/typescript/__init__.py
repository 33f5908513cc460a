"""TypeScript and JavaScript: a unit is a file, a component is a folder."""

from paydown.languages.typescript.configuration import configuration_digests
from paydown.languages.typescript.conventions import classify_files, classify_paths
from paydown.languages.typescript.extract import extract
from paydown.languages.typescript.flow import flow
from paydown.languages.typescript.link import link
from paydown.parsing.language import Language

LANGUAGE = Language(classify_paths, extract, classify_files, link, flow, configuration_digests)
