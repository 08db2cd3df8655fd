"""A lookup's options from the environment and ansible.cfg. Lookups before Ansible 2.5 have no machinery for that."""

from __future__ import absolute_import

import os
import sys

from ansible import constants
from ansible.parsing.quoting import unquote

from .values import plain

MYPY = False
if MYPY:
    from typing import Dict

if sys.version_info[0] > 2:
    from configparser import RawConfigParser

    def _parse(path):
        # type: (str) -> RawConfigParser
        parser = RawConfigParser(inline_comment_prefixes=(";",))
        with open(path, encoding="utf-8", errors="surrogateescape") as file:  # as Ansible decodes it
            parser.read_file(file)
        return parser

else:
    from ConfigParser import RawConfigParser

    def _parse(path):
        parser = RawConfigParser()
        parser.read(path)
        return parser


def configured(lookup):
    # type: (str) -> object
    """`LOOKUP_NAME` in the environment beats `name` under `[lookup]`."""
    parser = _parse(constants.CONFIG_FILE or os.devnull)
    items = parser.items(lookup) if parser.has_section(lookup) else []
    options = {name: unquote(value) for name, value in items}  # type: Dict[str, str]
    prefix = lookup.upper() + "_"
    options.update((name[len(prefix) :].lower(), os.environ[name]) for name in os.environ if name.startswith(prefix))
    return plain(options)
