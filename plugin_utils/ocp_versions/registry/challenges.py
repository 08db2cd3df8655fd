"""The WWW-Authenticate header."""

import re
from typing import Dict

Challenges = Dict[str, Dict[str, str]]

# A word, and its value if it has one: quoted (commas and escapes allowed, end quote forgiven) or bare.
_PART = re.compile(r'([^\s,="]+)(?:\s*=\s*(?:"((?:[^"\\]|\\.)*)"?|([^\s,]*)))?', re.DOTALL)


def parse_challenges(header: str) -> Challenges:
    """Each scheme's parameters, with lower-case names. A word without a value starts a new scheme."""
    challenges: Challenges = {}
    parameters: Dict[str, str] = {}
    for part in _PART.finditer(header):
        name, quoted, bare = part.groups()
        if quoted is None and bare is None:
            parameters = {}
            challenges.setdefault(name.lower(), parameters)
        else:
            parameters[name.lower()] = bare if quoted is None else re.sub(r"\\(.)", r"\1", quoted)
    return challenges
