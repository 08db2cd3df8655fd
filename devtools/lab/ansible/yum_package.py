"""As much of yum's Python package as the package_version health check uses, answering from /etc/lab.json."""

from __future__ import absolute_import

import json
from argparse import Namespace

Errors = Namespace(PackageSackError=LookupError)


def _packages(kind):
    # type: (str) -> Namespace
    with open("/etc/lab.json") as file:
        rpms = [Namespace(name=name, version=full.split("-")[0]) for name, full in json.load(file)[kind]]
    return Namespace(returnPackages=lambda patterns: [rpm for rpm in rpms if rpm.name in patterns])


class YumBase(object):
    def __init__(self):
        # type: () -> None
        self.conf = Namespace()
        self.rpmdb = _packages("installed")
        self.pkgSack = _packages("offered")
