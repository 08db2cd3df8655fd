"""Reading the catalogs of one plan, from their registries or from a folder."""

import os
import re
from typing import Dict, NamedTuple, Optional

from ....caller import Caller
from ....errors import OcpError, quote
from ....kubernetes.fields import excerpt
from ....kubernetes.objects import Objects
from ....net.errors import Missing
from ....registry.mirror_rules import MirrorRules
from ....registry.options import RegistrySettings
from ....registry.references import Image
from ...catalog.contents import Catalog
from ...catalog.source import load_catalog
from ...replay import replayed_file
from .catalog_sources import repository_name
from .images import OperatorMirrors

_EXTENSIONS = ("", ".json", ".yaml", ".yml")


class CatalogOptions(NamedTuple):
    folder: str  # of saved catalogs, and empty to read them from where the cluster would


class Reading(NamedTuple):
    catalog: Optional[Catalog]
    unread: str = ""  # a sentence that says why there is no catalog
    is_unmirrored: bool = False  # the cluster must pull it from a mirror registry that lacks it
    doubt: str = ""  # why it is not known whether the mirror registry has a catalog that was read from a folder


class CatalogReader:
    """It reads each catalog once."""

    def __init__(
        self,
        options: CatalogOptions,
        objects: Objects,
        caller: Caller,
        settings: RegistrySettings,
        rules: MirrorRules,
        mirrors: OperatorMirrors,
    ) -> None:
        self._folder, self._objects = options.folder, objects
        self._caller, self._settings = caller, settings
        self._rules, self._mirrors = rules, mirrors
        self._readings: Dict[Image, Reading] = {}

    def read(self, image: Image) -> Reading:
        if image not in self._readings:
            self._readings[image] = (
                self._read_from_the_folder(image) if self._folder else self._read_from_a_registry(image)
            )
        return self._readings[image]

    def catalogs(self) -> Dict[Image, Catalog]:
        """Those that have been read."""
        return {image: reading.catalog for image, reading in self._readings.items() if reading.catalog}

    def _read_from_a_registry(self, image: Image) -> Reading:
        try:
            return Reading(self._pull_like_a_node(image))
        except Missing as error:
            return Reading(None, unread=_unread(image, error), is_unmirrored=self._mirrors.must_serve(str(image)))
        except OcpError as error:
            return Reading(None, unread=_unread(image, error))

    def _pull_like_a_node(self, image: Image) -> Catalog:
        try:
            return load_catalog(image, self._caller, self._settings, self._rules)
        except Missing:
            if self._mirrors.must_serve(str(image)) or not self._mirrors.first_for(str(image)):
                raise
        return load_catalog(image, self._caller, self._settings)

    def _read_from_the_folder(self, image: Image) -> Reading:
        reading = self._saved(image)
        if not self._mirrors.must_serve(str(image)):
            return reading
        pull = self._mirrors.failed_pulls([str(image)]).get(str(image))
        return reading._replace(is_unmirrored=pull.is_missing, doubt=pull.doubt) if pull else reading

    def _saved(self, image: Image) -> Reading:
        names = (full_saved_name(image), saved_name(image))
        paths = [os.path.join(self._folder, name + extension) for name in names for extension in _EXTENSIONS]
        try:
            path = replayed_file(str(image), self._folder, self._objects, self._caller)
        except OcpError as error:
            return Reading(None, unread=_unread(image, error))
        path = path or next(filter(os.path.exists, paths), "")
        if not path:
            cause = f"the folder {quote(self._folder)} has no {saved_name(image)}.json. Write it with `opm render`."
            return Reading(None, unread=_unread(image, cause))
        try:
            return Reading(load_catalog(path, self._caller, self._settings))
        except OcpError as error:
            return Reading(None, unread=_unread(quote(path), error))


def saved_name(image: Image) -> str:
    """NAME-TAG. An image with no tag has its digest there."""
    return f"{repository_name(image)}-{image.tag or image.reference.replace(':', '-')}"


def full_saved_name(image: Image) -> str:
    """For an image that shares its NAME-TAG with a different catalog, as those of two mirror registries do."""
    return re.sub(r"[/:@]", "_", str(image))


def _unread(name: object, cause: object) -> str:
    return f"The catalog {name} could not be read: {excerpt(str(cause))}"
