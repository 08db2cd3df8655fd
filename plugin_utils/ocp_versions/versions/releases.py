"""Which releases of OpenShift exist, and how their versions and RPMs are numbered.

What the 3.x installer does in each release is in installer/, and what an upgrade to each 4.x release demands is in
upgrade_plan/releases.py.
"""

import re
from typing import Tuple

Numbers = Tuple[int, ...]

# Origin was numbered 1.x until it joined the enterprise numbering at 3.6.
ORIGIN_LINE = [(1, minor) for minor in range(6)] + [(3, minor) for minor in range(6, 12)]
ENTERPRISE_LINE = [(3, minor) for minor in range(12)]
# So a 1.6 or any later 1.x is a version of Kubernetes, and never of OpenShift.
FIRST_KUBERNETES_ONLY = (1, 6)

# From here RPMs are all numbered X.Y.0, tags lose their "v", and there is no upgrade from before.
OPENSHIFT_4 = (4,)
# 4.0 was a preview only. No major has come near this many minors.
NEVER_RELEASED = [(4, 0)]
MAX_MINOR = 99

# Masters pass through it within the run that ends on the next release, and dedicated nodes skip it.
TRANSIT_RELEASE = (3, 8)
# From here the all-in-one image is split into components, and only Atomic hosts do without the OpenShift RPMs.
COMPONENT_IMAGES = (3, 10)

# OpenShift's own RPM, and the parts that are built with it and so share its numbers. atomic-openshift-utils is the
# installer's.
OWN_PACKAGE = r"(?:atomic-openshift|openshift|origin)"
PART_PACKAGE = rf"""(?x)
      tuned-profiles-{OWN_PACKAGE}-node
    | {OWN_PACKAGE}-
      (?: master | node | clients(?:-redistributable)? | (?:docker-)?excluder | hyperkube | hypershift | kubelet
        | kube-[a-z-]+ | sdn-ovs | pod | tests | dockerregistry | federation-services | service-catalog
        | template-service-broker | cluster-capacity | web-console )
"""

# A Red Hat pre-release RPM's build is 0.114.0. Its image adds a number of its own: v3.7.0-0.114.0.0.
RPM_BUILD_LENGTH = 3


def precise_length(numbers: Numbers) -> int:
    """How many numbers it takes to name one build of this version."""
    if numbers[0] == 3 and numbers[1] <= 5:
        return 4
    return 5 if numbers[:3] == (3, 6, 173) else 3


def exists(release: Numbers) -> bool:
    """Whether there is such a release or, from 4 up, could be."""
    if release >= OPENSHIFT_4:
        return release not in NEVER_RELEASED and release[1] <= MAX_MINOR
    return release in ORIGIN_LINE or release in ENTERPRISE_LINE


def float_is_ambiguous(release: Numbers) -> bool:
    """Whether YAML gives this same float for a later release that ends in a zero."""
    return (release[0] >= 3 and release[1] == 1) or release == (4, 2)


def dotted(numbers: Numbers) -> str:
    return ".".join(map(str, numbers))


def release_of(version: str) -> Numbers:
    """The release of a version, such as (4, 16) for 4.16.3. Text that is no version may give fewer numbers."""
    return tuple(map(int, re.findall(r"[0-9]{1,9}", version)[:2]))
