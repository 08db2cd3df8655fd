"""Whether a cluster reaches the internet, and what its mirrors have of each hop. A fleet asks a mirror only once."""

from enum import Enum
from functools import partial
from typing import Any, Callable, Dict, List, NamedTuple, Optional, Sequence, Set, Tuple

from ..errors import OcpError
from ..kubernetes.cluster import Cluster
from ..kubernetes.cluster_version import ClusterVersion
from ..kubernetes.fields import Condition
from ..kubernetes.olm import read_catalog_sources
from ..net.shared_answers import SharedAnswers
from ..net.urls import split_url
from ..registry.client import MISSING, PRESENT, RegistryClient, check_presence
from ..registry.mirror_rules import MirrorRules
from ..registry.node_pull import Needs, Pull, try_pull
from ..registry.options import RegistrySettings
from ..registry.references import parse_image
from ..registry.routes import NodeRegistries, Question, question_about

RELEASE_IMAGE = "release"  # its name among the components

_ANY_DIGEST = "@sha256:" + "0" * 64

_RED_HATS_SERVICE = "api.openshift.com"
_DOMAIN_OF_OKDS_SERVICES = ".ci.openshift.org"
_PUBLIC_REGISTRIES = ("quay.io", "registry.access.redhat.com", "registry.connect.redhat.com", "registry.redhat.io")


class Wanted(NamedTuple):
    """A hop's release image, and what the nodes need of it and of its components."""

    version: str
    image: str
    of_release: Needs
    of_components: Needs


class MissingImage(NamedTuple):
    """The release image of a hop, or one of its components, that a node cannot pull from the mirrors."""

    name: str
    is_release: bool
    source: str  # the image to copy
    mirror: str  # the repository to copy it to
    architectures: Sequence[str]  # if the mirror has the manifest list, the children that it lacks
    stops_the_pull: bool  # otherwise the node falls back to the source


class HopImages(NamedTuple):
    missing: List[MissingImage]
    without_rule: List[str]  # the repositories that no rule leads away from, so that nobody was asked
    unsigned: Dict[str, List[str]]  # by the mirror that serves them, the names of images that lack a Sigstore signature
    doubt: str  # why some image could not be asked about
    components_mirror: str  # the first mirror of its components, if they are known

    @property
    def lacks_the_release(self) -> bool:
        return any(image.is_release and image.stops_the_pull for image in self.missing)


class Connection(Enum):
    CONNECTED = "it gets its updates from a public service, or the user says that it is connected"
    LIKELY = "it has pulled a catalog from a public registry, which does not prove that it can fetch signatures"
    UNKNOWN = "nothing shows it, so it is taken for disconnected only if it has a mirror for its releases"
    DISCONNECTED = "disconnected (air-gapped)"

    @property
    def reaches_the_internet(self) -> bool:
        return self in (Connection.CONNECTED, Connection.LIKELY)


class MirrorSurvey(NamedTuple):
    """The result for a whole plan."""

    connection: Connection = Connection.UNKNOWN
    hops: Sequence[HopImages] = ()  # one for each hop, or none if no mirror was asked
    unseen: str = ""  # why the mirror rules are not known
    rejected: str = ""  # why the cluster would reject them
    arch: str = "amd64"
    release_mirror: str = ""  # the repository in which a node first looks for a release, if that is a mirror

    @property
    def is_disconnected(self) -> bool:
        return self.connection is Connection.DISCONNECTED


class Mirrors:
    def __init__(
        self,
        rules: MirrorRules,
        is_connected: bool,
        settings: RegistrySettings,
        client: RegistryClient,
        shared: SharedAnswers,
    ) -> None:
        self._rules, self._is_connected = rules, is_connected
        self._settings, self._client, self._shared = settings, client, shared
        self._hosts = rules.mirror_hosts()

    def first_for(self, reference: str) -> str:
        """The mirror that a node would try first, or nothing if it would try none."""
        question = self._question(reference)
        return question.routes[0].image.name if question else ""

    def first_for_repository(self, repository: str) -> str:
        return self.first_for(any_image_in(repository))

    def lacking(self, references: Sequence[str]) -> Set[str]:
        """The images among these that every mirror denies."""
        questions = {reference: self._question(reference) for reference in references}

        def ask() -> Dict[str, Any]:
            found = check_presence(self._client, filter(None, questions.values()))
            absent = [reference for reference, asked in questions.items() if asked and found[asked].status == MISSING]
            return {"absent": absent, "is_final": all(each.status == PRESENT for each in found.values())}

        return set(self._once(("releases", list(questions.items())), ask)["absent"])

    def failed_pulls(self, references: Sequence[str], needs: Needs) -> Dict[str, Pull]:
        """The images among these that a node would look for in a mirror and might not get."""
        questions = {reference: self._question(reference) for reference in references}
        key = ("images", list(questions.items()), needs)
        failed = self._once(key, lambda: self._try_pulls(questions, needs))["failed"]
        return {reference: Pull(**pull) for reference, pull in failed.items()}

    def survey(self, hops: Sequence[Wanted]) -> List[HopImages]:
        tasks = [self._client.workers.start(partial(self._survey_hop, hop)) for hop in hops]
        found = [task.result() for task in tasks]
        # A release that is missing does not say where its components are. Another hop's may, or else the publisher's.
        of_another = next(filter(None, (each.components_mirror for each in found)), "")
        return [
            images._replace(
                components_mirror=images.components_mirror
                or of_another
                or self.first_for_repository(repositories_of(hop.version).components)
            )
            for hop, images in zip(hops, found)
        ]

    def _survey_hop(self, hop: Wanted) -> HopImages:
        release = self._pull_release(hop)
        components = release.components if release else ()
        repositories = list(dict.fromkeys(_repository(each["image"]) for each in components))
        images = HopImages(
            missing=[],
            without_rule=[each for each in repositories if not self.first_for_repository(each)],
            unsigned={},
            doubt="",
            components_mirror=next(filter(None, map(self.first_for_repository, repositories)), ""),
        )
        doubts = []
        pulls = [(RELEASE_IMAGE, hop.image, release)] if release else []
        failed = self._failed_components(hop, components, repositories)
        pulls += [
            (each["name"], each["image"], failed[each["image"]]) for each in components if each["image"] in failed
        ]
        for name, image, pull in pulls:
            if pull.is_missing or pull.missing_architectures:
                images.missing.append(self._missing(hop, name, image, pull))
            if pull.is_unsigned:
                images.unsigned.setdefault(pull.mirror, []).append(name)
            doubts.append(pull.doubt)
        if release is None:
            images.without_rule.append(_repository(hop.image))
        if not components and not images.lacks_the_release and self._only_mirrors_serve_components(hop):
            doubts.append("its components must come from a mirror, but no mirror has the release image to list them.")
        return images._replace(doubt=next(filter(None, doubts), ""))

    def _only_mirrors_serve_components(self, hop: Wanted) -> bool:
        """Whether a cluster that can pull the release image from its source still needs mirrors for the rest."""
        return self._is_connected and not self.may_fall_back(any_image_in(repositories_of(hop.version).components))

    def _pull_release(self, hop: Wanted) -> Optional[Pull]:
        """None if a node would not look in a mirror."""
        question = self._question(hop.image)
        if question is None:
            return None
        # The signature policy names the source, and so does not cover an image that is named by its mirror.
        needs = hop.of_release._replace(signature=hop.of_release.signature and question.are_mirrors)

        def ask() -> Dict[str, Any]:
            pull = try_pull(self._client, question, needs, is_release=True)
            return {"pull": pull._asdict(), "is_final": pull.succeeds}

        return Pull(**self._once(("release", question, needs), ask)["pull"])

    def _failed_components(
        self, hop: Wanted, components: Sequence[Dict[str, str]], repositories: List[str]
    ) -> Dict[str, Pull]:
        """The pulls of a hop's components that fail, by their images."""
        if not components:
            return {}

        def ask() -> Dict[str, Any]:
            questions = {each["image"]: self._question(each["image"]) for each in components}
            return self._try_pulls(questions, hop.of_components)

        # Clusters share an answer if their rules send this hop's images to the same places.
        key = ("components", hop, [self._question(any_image_in(repository)) for repository in repositories])
        return {image: Pull(**pull) for image, pull in self._once(key, ask)["failed"].items()}

    def _try_pulls(self, questions: Dict[str, Optional[Question]], needs: Needs) -> Dict[str, Any]:
        """The pulls that fail, by their images, as an answer for the run to share."""
        tasks = {
            question: self._client.workers.start(partial(try_pull, self._client, question, needs))
            for question in dict.fromkeys(filter(None, questions.values()))
        }
        pulls = {image: tasks[question].result() for image, question in questions.items() if question}
        failed = {image: pull._asdict() for image, pull in pulls.items() if not pull.succeeds}
        return {"failed": failed, "is_final": not failed}

    def _missing(self, hop: Wanted, name: str, image: str, pull: Pull) -> MissingImage:
        return MissingImage(
            name=name,
            is_release=image == hop.image,
            source=self._source_of(hop, image),
            mirror=pull.mirror or self.first_for(image),
            architectures=pull.missing_architectures,
            stops_the_pull=not (pull.is_missing and self._is_connected and self.may_fall_back(image)),
        )

    def may_fall_back(self, image: str) -> bool:
        """NeverContactSource forbids that, and an image that is named by its mirror has no source."""
        question = self._question(image)
        return question is None or (question.are_mirrors and image in self._rules.pull_sources(image))

    def _source_of(self, hop: Wanted, image: str) -> str:
        """An Update Service's graph names the mirror itself. Then the rules or the version tell the source."""
        question = self._question(image)
        if question is None or question.are_mirrors:
            return image
        published = repositories_of(hop.version)
        sources = self._rules.sources_of(image)
        if len(sources) == 1 and _repository(sources[0]) not in published:
            return sources[0]
        repository = published.releases if image == hop.image else published.components
        return f"{repository}@{image.partition('@')[2]}"

    def _question(self, reference: str) -> Optional[Question]:
        """None if a node would not look in a mirror. An Update Service's graph names the mirror itself."""
        try:
            image = parse_image(reference)
            question = question_about(image, "digest", self._settings, NodeRegistries(), self._rules)
        except OcpError:
            return None
        if question.are_mirrors and self._is_connected and self._rules.pull_sources(str(image))[0] == str(image):
            return None  # a rule lists the source before its mirrors
        is_on_a_mirror = image.registry is not None and image.registry.host in self._hosts
        return question._replace(platform="") if question.are_mirrors or is_on_a_mirror else None

    def _once(self, key: object, ask: Callable[[], Dict[str, Any]]) -> Dict[str, Any]:
        return self._shared.once_for_a_fleet(key, ask, self._settings.timeout)


def _repository(image: str) -> str:
    return image.partition("@")[0]


def release_mirror_hosts(rules: MirrorRules, version: ClusterVersion, images: Sequence[str] = ()) -> Tuple[str, ...]:
    """The mirror registries of the running release, of its publisher's repositories, and of these release images."""
    published = map(any_image_in, repositories_of(version.running.version))
    references = [version.running.image, *images, *published]
    return tuple(sorted({host for reference in references for host in rules.mirror_hosts_for(reference)}))


def any_image_in(repository: str) -> str:
    """A rule treats every image of a repository alike, so any digest shows where it leads."""
    return repository + _ANY_DIGEST


class PublishedRepositories(NamedTuple):
    releases: str
    components: str


def is_okd(version: str) -> bool:
    return "okd" in version


def repositories_of(version: str) -> PublishedRepositories:
    """The graph may name others: an Update Service's names the mirror, and OKD's names its build system."""
    if "okd-scos" in version:
        return PublishedRepositories(releases="quay.io/okd/scos-release", components="quay.io/okd/scos-content")
    if is_okd(version):
        return PublishedRepositories(releases="quay.io/openshift/okd", components="quay.io/openshift/okd-content")
    major = version.partition(".")[0]
    return PublishedRepositories(
        releases="quay.io/openshift-release-dev/ocp-release",
        components=f"quay.io/openshift-release-dev/ocp-v{major}.0-art-dev",
    )


def connection_of(cluster: Cluster, disconnected: Optional[bool], rules: Optional[MirrorRules]) -> Connection:
    """A mirror rule proves nothing. Azure Red Hat OpenShift has one, and no channel, and yet is connected."""
    if disconnected is not None:
        return Connection.DISCONNECTED if disconnected else Connection.CONNECTED
    retrieved = cluster.version.conditions.get("RetrievedUpdates", Condition())
    if uses_a_public_service(cluster.version):
        if retrieved.status == "True":
            return Connection.CONNECTED
        if retrieved.reason == "RemoteFailed":  # a catalog's pod may be from before the cluster was cut off
            return Connection.UNKNOWN
    for source in read_catalog_sources(cluster.objects):
        is_public = source.image.partition("/")[0] in _PUBLIC_REGISTRIES
        if rules and source.is_ready and is_public and not rules.mirror_hosts_for(source.image):
            return Connection.LIKELY
    return Connection.UNKNOWN


def uses_a_public_service(version: ClusterVersion) -> bool:
    """Any other is taken for an OpenShift Update Service at the cluster's own site."""
    if not version.upstream:
        return True
    url = split_url(version.upstream)
    if url is None or not url.hostname:
        return False
    return url.hostname == _RED_HATS_SERVICE or url.hostname.endswith(_DOMAIN_OF_OKDS_SERVICES)
