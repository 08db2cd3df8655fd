"""What the installer does on one hop: a row for each group of like hosts, whatever becomes of the others."""

from typing import Dict, List, NamedTuple, Sequence

from ...errors import OcpError
from ...registry.client import MISSING, Presence
from ..installer.health_checks import IMAGE_AVAILABILITY
from .hop import HopPredictor
from .itinerary import InstallerHop
from .mirror import Mirror, Need
from .rows import InventorySettings, Row


class Prediction(NamedTuple):
    rows: List[Row]  # one for each member of the hop
    findings: Dict[Need, Presence]

    @property
    def passing(self) -> int:
        return sum(row.version is not None for row in self.rows)

    @property
    def all_pass(self) -> bool:
        return self.passing == len(self.rows)


def predict(hop: InstallerHop, mirror: Mirror, settings: InventorySettings) -> Prediction:
    """The whole prediction, if the inventory had these settings."""
    return check_images(predict_versions(hop, mirror, settings), mirror)


def predict_versions(hop: InstallerHop, mirror: Mirror, settings: InventorySettings) -> Prediction:
    """Versions and packages only. It is the cheap half, since it does not ask whether each image is there."""
    if hop.run.each_host_decides:
        deciders_and_followers = [(member, [member]) for member in hop.members]
    else:
        deciders_and_followers = [(hop.decider, hop.members)]
    rows: List[Row] = []
    for decider, followers in deciders_and_followers:
        try:
            predictor = HopPredictor(hop, decider, mirror, settings)
        except OcpError as error:
            rows += [Row(member.host.installs_an_rpm(hop.run), str(error)) for member in followers]
        else:
            rows += map(predictor.row, followers)
    return Prediction(rows, {})


def check_images(prediction: Prediction, mirror: Mirror) -> Prediction:
    """The same prediction, with each row blocked that needs a missing image."""
    findings = mirror.check([need for row in prediction.rows for need in (*row.needs, *row.health_checks_needs)])

    def judged(row: Row) -> Row:
        reason = why_images_block(row.needs, row.health_checks_needs, findings)
        return row._replace(version=None, reason=f"{row.reason} {reason}") if reason else row

    return Prediction(list(map(judged, prediction.rows)), findings)


def why_images_block(pulled: Sequence[Need], health_checked: Sequence[Need], findings: Dict[Need, Presence]) -> str:
    """It is empty if none of them is missing."""
    missing = sorted({need.reference for need in (*pulled, *health_checked) if findings[need].status == MISSING})
    if not missing:
        return ""
    what = f"{missing[0]}, which is" if len(missing) == 1 else f"{len(missing)} images that are"
    if any(findings[need].status == MISSING for need in pulled):
        return f"That needs {what} missing (404). Mirror the images."
    return (
        f"The installer's {IMAGE_AVAILABILITY} check asks for {what} missing (404). "
        "Mirror the images, or add that check to openshift_disable_check."
    )
