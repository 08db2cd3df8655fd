"""Holds docs/errors.md to the messages that the pack really gave in a whole run of the tests.

No one test could provoke them all, so each worker notes what it meets, and the check comes at the end of the run.
"""

import re

import pytest

from devtools.playbooks import ROOT
from ocp_versions.errors import OcpError

_CELLS = re.findall(r"^\| (`.*?) \|", (ROOT / "docs/errors.md").read_text(), re.MULTILINE)
_unmet = set(re.findall(r"`(.*?)`", " ".join(_CELLS)))


def note(text):
    _unmet.difference_update([phrase for phrase in _unmet.copy() if phrase in text])


class Check:
    def __init__(self, config):
        assert _unmet
        self._config = config
        OcpError.__init__ = self._noting

    @staticmethod
    def _noting(error, message):
        note(message)
        Exception.__init__(error, message)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node):
        _unmet.intersection_update(getattr(node, "workeroutput", {}).get("unmet", _unmet))

    def pytest_sessionfinish(self, session):
        config = self._config
        if hasattr(config, "workeroutput"):
            config.workeroutput["unmet"] = list(_unmet)
        elif _unmet and self._was_whole(session):
            config.get_terminal_writer().line(f"\nFAILED docs/errors.md: no test met {sorted(_unmet)}", red=True)
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def _was_whole(self, session):
        option, stats = self._config.option, self._config.pluginmanager.get_plugin("terminalreporter").stats
        is_narrowed = option.file_or_dir or option.keyword or option.markexpr or option.deselect or option.lf
        return "passed" in stats and "skipped" not in stats and not session.exitstatus and not is_narrowed
