"""Answers as upstream's repoquery module does, from the host's `repo` variable."""

from fnmatch import fnmatch

from ansible.plugins.action import ActionBase


class ActionModule(ActionBase):
    def run(self, tmp=None, task_vars=None):
        name = self._task.args["name"].replace("-excluder", "")
        found = [rpm for rpm in task_vars["repo"] if name == "origin" or fnmatch("origin-" + rpm, name)]
        found = found if self._task.args.get("show_duplicates") else found[-1:]
        answer = {"package_found": bool(found), "versions": {"available_versions": found}}
        return {"results": answer}
