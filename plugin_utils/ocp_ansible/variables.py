"""Hosts' variables, templated one by one when the core asks, so that an unrelated broken one does no harm."""

from __future__ import absolute_import

from ansible.errors import AnsibleError
from ansible.template import Templar
from jinja2 import UndefinedError

from .values import Text, is_mapping, plain

MYPY = False
if MYPY:
    from typing import Any, Dict, List, Optional


class Variables(object):
    def __init__(self, lookup, variables):
        # type: (Any, Any) -> None
        self._loader = lookup._loader
        self._variables = {None: variables}  # type: Dict[Optional[str], Any]
        self._templars = {None: lookup._templar}  # type: Dict[Optional[str], Any]

    def read(self, host, names):
        # type: (Optional[str], List[str]) -> List[Dict[str, object]]
        """`{"value": ...}` or `{"error": ...}` for each name. With no host, they are the task's own variables."""
        if host not in self._variables:
            # Up to Ansible 2.4, hostvars[host] templates every variable at once.
            hostvars = self._variables[None]["hostvars"]
            self._variables[host] = dict(hostvars.raw_get(host), hostvars=hostvars)
        return [self._read(host, name) for name in names]

    def _read(self, host, name):
        # type: (Optional[str], str) -> Dict[str, object]
        """A name with dots reaches into a dictionary, whose other entries are left alone."""
        value = self._variables[host]
        try:
            for key in name.split("."):
                value = value if is_mapping(value) else self._template(host, value)
                if not is_mapping(value) or key not in value:
                    return {"value": None}
                value = value[key]
            return {"value": plain(self._template(host, value))}
        except (AnsibleError, UndefinedError) as error:
            return {"error": plain(getattr(error, "message", None) or error)}

    def _template(self, host, value):
        # type: (Optional[str], object) -> Any
        if isinstance(value, (bool, int, float)) or (isinstance(value, Text) and "{" not in value):
            return value  # making a templar for each of a thousand hosts is slow
        if host not in self._templars:
            self._templars[host] = Templar(loader=self._loader, variables=self._variables[host])
        templar = self._templars[host]
        outer = vars(templar).get("cur_context")
        try:
            return templar.template(value)
        finally:
            # Up to Ansible 2.9, a lookup's result is marked unsafe only if this still is the caller's own context.
            if outer is not None:
                templar.cur_context = outer
