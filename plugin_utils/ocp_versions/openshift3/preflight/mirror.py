"""What preflight asks the registries, through the one client, with each host's own logins and search list."""

from fnmatch import fnmatchcase
from typing import Any, Dict, List, NamedTuple, Sequence

from ...arguments import items
from ...caller import Caller
from ...errors import OcpError
from ...inputs import offers
from ...inputs.version_input import read
from ...net.errors import RemoteError
from ...registry.client import UNKNOWN, Presence, RegistryClient, check_presence
from ...registry.options import OPTIONS, RegistrySettings, read_settings
from ...registry.references import Image
from ...registry.routes import InventoryRegistries, Question, question_about
from ...versions.version import Version
from ..installer.pulls import NeededImage, version_image
from ..installer.run import Host, Run

SKIPPED = "skipped"  # the status of an image in ocp_skip_images


class Need(NamedTuple):
    """An image that a host needs, and what to ask about it."""

    reference: str  # with the first host that the node would try
    question: Question
    status: str  # empty unless it is known without asking


class Mirror:
    def __init__(self, client: RegistryClient, caller: Caller) -> None:
        self._client = client
        self._caller = caller

    def version_behind_tag(self, run: Run, host: Host, tag: str) -> Version:
        """The version that a floating tag of the version image points to."""
        return read(self._answer(host, version_image(run, host)._replace(tag=tag, digest=None), "details")["tag"])

    def versions(self, run: Run, host: Host) -> List[Version]:
        """The version image's precise tags in this hop's release. They only advise, so a failure gives none."""
        try:
            tags = offers.offered(self._answer(host, version_image(run, host), "tags"))
        except OcpError:
            return []
        return [tag for tag in tags if tag.release == run.hop]

    def needs(self, host: Host, pulls: Sequence[NeededImage]) -> List[Need]:
        settings = self._settings(host)
        globs = list(map(str, items("ocp_skip_images", host.variable("ocp_skip_images"))))
        needs = []
        for image, is_a_guess in pulls:
            question = self._question(host, settings, image, "digest")._replace(platform="")
            spellings = [str(image), *(str(route.image) for route in question.routes)]
            is_skipped = any(fnmatchcase(spelling, glob) for spelling in spellings for glob in globs)
            needs.append(Need(spellings[1], question, SKIPPED if is_skipped else UNKNOWN if is_a_guess else ""))
        return needs

    def check(self, needs: Sequence[Need]) -> Dict[Need, Presence]:
        answers = check_presence(self._client, (need.question for need in needs if not need.status))

        def presence(need: Need) -> Presence:
            """A guess shares the answer if the same image is needed for certain too."""
            if need.status == SKIPPED or need.question not in answers:
                return Presence(need.status)
            return answers[need.question]

        return {need: presence(need) for need in needs}

    def _answer(self, host: Host, image: Image, want: str) -> Any:
        (answer,) = self._client.ask([self._question(host, self._settings(host), image, want)])
        if isinstance(answer, RemoteError):
            raise OcpError(f"{image}: {answer}")
        return answer

    def _settings(self, host: Host) -> RegistrySettings:
        return read_settings(self._caller.options("ocp_registry", OPTIONS, {}, host.variable))

    @staticmethod
    def _question(host: Host, settings: RegistrySettings, image: Image, want: str) -> Question:
        return question_about(image, want, settings, InventoryRegistries(host.variable))
