"""Notes each host's version facts and failure, and ends the run at the first play or task named by $LAB_UNTIL.

If that is empty, the run ends with the plays that settle and check the version.
"""

from __future__ import absolute_import

import json
import os
import sys
import time

from ansible.plugins.callback import CallbackBase

MYPY = False
if MYPY:
    from typing import Any, Dict

_FACTS = ("openshift_version", "openshift_image_tag", "openshift_pkg_version")
# Plays that need a live cluster or a real SELinux, and have no bearing on versions. Their tasks are skipped.
_SKIPPED = ("Ensure essential node configmaps are present", "Inspect cluster certificates", "Verify Node Prerequisites")

_VERSION_PLAYS = ("openshift_version", "Ensure the requested version packages are available")

_seen = {"reached": False, "failures": {}, "facts": {}, "versions": {}}  # type: Dict[str, Any]

# These Ansibles poll ten thousand times a second, which takes a core from the worlds that run beside this one.
# They also wait for seconds before a retry, though nothing in a world changes by waiting.
_sleep = time.sleep
vars(time).update(sleep=lambda seconds: _sleep(min(max(seconds, 0.005), 0.1)))


def _save():
    # type: () -> None
    with open("/lab/seen.json", "w") as file:
        json.dump(_seen, file)


def _end():
    # type: () -> None
    _seen["reached"] = True
    _save()
    sys.stdout.flush()
    os._exit(0)  # Ansible swallows a callback's exceptions, SystemExit too


def _end_at(name):
    # type: (str) -> None
    if any(words and words in name + "$" for words in os.environ["LAB_UNTIL"].split("|")):
        _end()


class CallbackModule(CallbackBase):  # type: ignore[misc]
    CALLBACK_NAME = "lab_watch"
    CALLBACK_TYPE = "aggregate"
    CALLBACK_VERSION = 2.0

    _was_in_the_role = False

    def _is_version_play(self):
        # type: () -> bool
        return any(words in self._play_name for words in _VERSION_PLAYS)

    def v2_playbook_on_task_start(self, task, is_conditional=False):
        # type: (Any, bool) -> None
        _end_at(task.get_name())
        if "/roles/openshift_version/" in task.get_path():
            self._was_in_the_role = True
        elif self._was_in_the_role and not os.environ["LAB_UNTIL"] and not self._is_version_play():
            _end()
        if self._play_name in _SKIPPED:
            task.when = [False]

    def v2_playbook_on_play_start(self, play):
        # type: (Any) -> None
        self._play_name = play.get_name()
        _end_at(self._play_name)

    def v2_playbook_on_stats(self, stats):
        # type: (Any) -> None
        if self._was_in_the_role and not os.environ["LAB_UNTIL"] and not _seen["failures"]:
            _end()

    def v2_runner_on_ok(self, result):
        # type: (Any) -> None
        for name, value in result._result.get("ansible_facts", {}).items():
            if name in _FACTS:
                _seen["facts"].setdefault(result._host.name, {})[name] = value
                if name == "openshift_version":  # a double upgrade sets it for each hop
                    _seen["versions"].setdefault(result._host.name, []).append(value)
                _save()

    def v2_runner_on_failed(self, result, ignore_errors=False):
        # type: (Any, bool) -> None
        if not ignore_errors:
            items = result._result.get("results")
            causes = [item.get("msg") for item in items if item.get("msg")] if isinstance(items, list) else []
            causes += [check["msg"] for check in result._result.get("checks", {}).values() if check.get("failed")]
            words = u" ".join(u"{0}".format(cause) for cause in causes or [result._result.get("msg")])
            _seen["failures"][result._host.name] = result._task.get_name() + u": " + words
            _save()
