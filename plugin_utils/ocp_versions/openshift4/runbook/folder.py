"""The folder that ocp_runbook names. It may hold approved runbooks, also of hosts that this run leaves out."""

import glob
import os
import re
import shutil
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Dict, Iterator, List, Sequence, Set, Tuple

from ...arguments import optional_path, path_text, read_path
from ...caller import Variables
from ...errors import quote
from ...output.files import file_name, write_whole
from .document import document
from .imageset import ImageSet
from .runbook import Runbook, name_of_the_variables

_PREVIOUS = ".previous"
_LINK = r"\]\((imageset-[a-z0-9._-]+\.yaml)\)"


def read_folder(variable: Variables) -> str:
    """It is empty unless ocp_runbook is set."""
    return path_text(optional_path("ocp_runbook", variable("ocp_runbook")))


class RunbookFolder:
    def __init__(self, folder: str) -> None:
        self.notes: List[str] = []
        self.failures: Dict[str, str] = {}  # by host
        self._folder = read_path(folder)

    def write(self, runbooks: Sequence[Runbook], image_sets: Sequence[ImageSet], made_at: datetime) -> None:
        """Write the runbooks, and beside them the ImageSetConfigurations that their hosts need."""
        links_before = self._links()
        replaced = {self._path_of(runbook) for runbook in runbooks if not runbook.plan.has_error}
        replaced.update([path + _PREVIOUS for path in replaced])
        linked_by_others = {name for path, name in links_before if path not in replaced}
        hosts = {runbook.host for runbook in runbooks}
        needed = [self._renamed(each, linked_by_others) for each in image_sets if hosts.intersection(each.hosts)]
        for image_set in needed:
            path = os.path.join(self._folder, image_set.name)
            with self._writing(path, sorted(hosts.intersection(image_set.hosts))):
                write_whole(path, image_set.name, image_set.text)
        for runbook in runbooks:
            own = [each for each in needed if runbook.host in each.hosts]
            with self._writing(self._path_of(runbook), [runbook.host]):
                self._write_runbook(runbook._replace(image_sets=own), made_at)
        if links_before:
            self._remove_unless_linked({name for _, name in links_before})

    def _remove_unless_linked(self, names: Set[str]) -> None:
        for name in names - {name for _, name in self._links()}:
            with suppress(OSError):
                os.remove(os.path.join(self._folder, name))

    def _renamed(self, image_set: ImageSet, linked_by_others: Set[str]) -> ImageSet:
        """A file that another run's runbook links to is never changed, since this run's may lack what that needs."""
        name = image_set.name
        if name not in linked_by_others or _text_in(os.path.join(self._folder, name)) == image_set.text:
            return image_set
        other_name = f"{os.path.splitext(name)[0]}.{image_set.digest}.yaml"
        self.notes.append(
            f"{name} stays as it is, since a runbook of an earlier run links to it. This run's is {other_name}, and "
            "the mirror registry needs what both list. To join them, run the playbook for all of its clusters."
        )
        return image_set._replace(name=other_name)

    def _write_runbook(self, runbook: Runbook, made_at: datetime) -> None:
        """An error may be a passing one, so the runbook that it replaces is kept until there is a new plan."""
        path = self._path_of(runbook)
        previous = path + _PREVIOUS
        if runbook.plan.has_error and re.search(r"(?m)^\*\*Verdict: (?!error)", _text_in(path)):
            shutil.copy2(path, previous)
        if runbook.plan.has_error and os.path.exists(previous):
            note = f"The last runbook that had a plan is kept as {path_text(os.path.basename(previous))}."
            runbook = runbook._replace(plan=runbook.plan._replace(warnings=[note, *runbook.plan.warnings]))
            self.notes.append(note)
        variables = os.path.join(self._folder, name_of_the_variables(runbook.host))
        if runbook.rerun:
            write_whole(variables, os.path.basename(variables), runbook.rerun.variables)
        write_whole(path, os.path.basename(path), document(runbook, made_at))
        if not runbook.plan.has_error and os.path.exists(previous):
            os.remove(previous)

    def _links(self) -> List[Tuple[str, str]]:
        """The path of each runbook in the folder, with each ImageSetConfiguration that it links to."""
        pattern = os.path.join(glob.escape(self._folder), "*.md")
        paths = [*glob.glob(pattern), *glob.glob(pattern + _PREVIOUS)]
        return [(path, name) for path in paths for name in re.findall(_LINK, _text_in(path))]

    def _path_of(self, runbook: Runbook) -> str:
        return os.path.join(self._folder, file_name(f"{runbook.host}.md"))

    @contextmanager
    def _writing(self, path: str, hosts: Sequence[str]) -> Iterator[None]:
        """A failure is that of these hosts, and the other files are still written."""
        with suppress(OSError):  # writing the file will name the cause
            os.makedirs(self._folder, exist_ok=True)
        try:
            yield
        except OSError as error:
            message = f"{quote(path_text(path))} cannot be written ({error.strerror}). Check ocp_runbook."
            self.failures.update(dict.fromkeys(hosts, message))


def _text_in(path: str) -> str:
    """It is empty unless that is a file which can be read."""
    with suppress(OSError):
        if os.path.isfile(path):
            with open(path, encoding="utf-8", errors="replace") as file:
                return file.read()
    return ""
