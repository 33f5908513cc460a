"""The code smells that one version of a class shows."""

from paydown.core.facts import LinkedClass
from paydown.core.result import Finding
from paydown.smells.blob import find_blob
from paydown.smells.complex_class import find_complex_class
from paydown.smells.detection import Norms
from paydown.smells.long_method import find_long_methods
from paydown.smells.spaghetti_code import find_spaghetti_code

_DETECTORS = (find_blob, find_complex_class, find_spaghetti_code, find_long_methods)


def structural_smells(declared: LinkedClass, norms: Norms) -> list[Finding]:
    return [finding for detect in _DETECTORS for finding in detect(declared, norms)]
