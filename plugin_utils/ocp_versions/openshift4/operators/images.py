"""What a cluster's mirror registries lack of the bundle and related images of an operator's steps."""

from typing import Dict, List, Sequence, Tuple

from ...kubernetes.fields import excerpt
from ...kubernetes.olm import CatalogSource
from ...registry.node_pull import Needs, Pull
from ..catalog.model import Bundle
from ..mirror_survey import Mirrors
from .records import OperatorStep, Unpullable


class OperatorMirrors:
    def __init__(self, mirrors: Mirrors, is_disconnected: bool, architectures: Sequence[str]) -> None:
        self._mirrors, self.is_disconnected = mirrors, is_disconnected
        self._needs = Needs(architectures=architectures, signature=False)

    def first_for(self, reference: str) -> str:
        return self._mirrors.first_for(reference)

    def failed_pulls(self, references: Sequence[str]) -> Dict[str, Pull]:
        return self._mirrors.failed_pulls(references, self._needs)

    def must_serve(self, reference: str) -> bool:
        """Whether a node has nowhere else to get the image."""
        return self.is_disconnected or not self._mirrors.may_fall_back(reference)

    def unpullable(
        self, steps: Sequence[Tuple[OperatorStep, Sequence[Bundle]]], source: CatalogSource
    ) -> Tuple[List[Unpullable], List[str]]:
        """What is known to be missing, and why any other image could not be asked about."""
        pulls = self.failed_pulls([image for _, bundles in steps for bundle in bundles for image in bundle.images])
        found = []
        for step, bundles in steps:
            for bundle in bundles:
                failed = {image: pulls[image] for image in bundle.images if image in pulls}
                missing = [image for image, pull in failed.items() if pull.is_missing or pull.missing_architectures]
                without_rule = [image for image in bundle.images if self.is_disconnected and not self.first_for(image)]
                stops_the_pull = any(
                    self.must_serve(image) or failed[image].missing_architectures for image in missing
                ) or not all(self._is_beside_the_catalog(image, source) for image in without_rule)
                if missing or without_rule:
                    repositories = list(dict.fromkeys(image.partition("@")[0] for image in without_rule))
                    found.append(
                        Unpullable(
                            step=step,
                            bundle=bundle.name,
                            missing=missing,
                            without_rule=repositories,
                            stops_the_pull=stops_the_pull,
                        )
                    )
        doubts = [excerpt(pull.doubt) for pull in pulls.values() if pull.doubt]
        return found, doubts[:1]

    def _is_beside_the_catalog(self, image: str, source: CatalogSource) -> bool:
        """A disconnected cluster may reach an in-house registry, as a CatalogSource that is ready there shows."""
        is_pulled_directly = source.is_ready and not self.first_for(source.image)
        return is_pulled_directly and image.partition("/")[0] == source.image.partition("/")[0]
