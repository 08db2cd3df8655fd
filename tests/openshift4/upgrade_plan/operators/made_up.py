"""An operator whose channels follow OpenShift's releases, as OpenShift Data Foundation's do."""

from devtools import catalogs, clusters, openshift_4
from devtools.images import image

INDEX = "registry.redhat.io/redhat/redhat-operator-index"
DEFAULT_SOURCE = clusters.catalog_source(f"{INDEX}:v4.16")
MINORS = range(16, 21)


def storage(minor, *properties, name="odf"):
    """A release's catalog has its own channel and the one before. Each version allows the next release at most."""
    channels, limits = {}, {}
    for each in (minor, minor - 1):
        channels[f"stable-4.{each}"] = [{"name": f"{name}.v4.{each}.9", "skipRange": f">=4.{each - 1}.0 <4.{each}.9"}]
        limits[f"{name}.v4.{each}.9"] = [{"type": "olm.maxOpenShiftVersion", "value": f"4.{each + 1}"}, *properties]
    return catalogs.package(name, channels, limits)


def simple(*versions, **properties):
    return catalogs.package("op", {"stable": catalogs.chain("op", *versions)}, **properties)


def installed_storage(minor=16, patch=9, **spec):
    return clusters.subscribed("storage/odf", f"4.{minor}.{patch}", f"stable-4.{minor}", f"4.{minor + 1}", **spec)


def fill_mirror(push, minor, objects, without=()):
    """Mirrors a release's catalog and its bundles as oc-mirror does. `push` takes a repository and its tags."""
    for bundle in (each for each in objects if each["schema"] == "olm.bundle"):
        for holder in (bundle, *bundle["relatedImages"]):
            name = holder["image"].partition("/")[2]
            repository, _, tag = name.partition(":")
            holder["image"] = f"registry.invalid/{repository}@{image(name).digest}"
            if name not in without:
                push(f"mirror/{repository}", {tag: image(name)})
    push("mirror/redhat/redhat-operator-index", {f"v4.{minor}": catalogs.image(objects)})


def mirror_releases(push, host, versions):
    """Returns their graph, and the objects of a cluster that pulls them and its operators from the mirror."""
    releases = {version: openshift_4.release(version) for version in versions}
    push("mirror/release-images", releases)
    for version in versions:
        push("mirror/release", {f"{version}-{name}": part for name, part in openshift_4.components(version).items()})
    rules = {
        openshift_4.RELEASES: [f"{host}/mirror/release-images"],
        openshift_4.PARTS: [f"{host}/mirror/release"],
        "registry.invalid": [f"{host}/mirror"],
    }
    return openshift_4.graph(*map(" ".join, zip(versions, versions[1:])), releases=releases), [
        clusters.mirror_set(rules),
        clusters.signatures(*(release.digest for release in releases.values())),
        clusters.catalog_source(f"{host}/mirror/redhat/redhat-operator-index:v4.16"),
    ]


def save(folder, objects_of, name="redhat-operator-index", minors=MINORS):
    """A folder of saved catalogs. `objects_of` gives each release's, by its minor version."""
    folder.mkdir(exist_ok=True)
    for minor in minors:
        (folder / f"{name}-v4.{minor}.json").write_bytes(catalogs.as_json(objects_of(minor)))
    return str(folder)


def steps(plan, position=0):
    return [(step["release"], step["channel"], *step["installs"]) for step in plan["operators"][position]["steps"]]


def told(plan, check="catalogs"):
    """Each finding's hop, and its message with its fix."""
    return [(each["hop"], f"{each['message']} {each['fix']}") for each in plan["findings"] if each["check"] == check]


def hops_that_tell(plan, words):
    return [hop for hop, text in told(plan) if words in text]
