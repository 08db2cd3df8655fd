"""The installer's rules for docker's version. Each raises OcpError where the installer stops."""

from typing import Optional

from ...arguments import flag
from ...errors import OcpError, quote
from .packages import cannot_install_system_rpm
from .run import NODES, THIS_HOST, UPGRADE, Host, Run
from .system_rpms import DOCKER, SystemRpms, loose

PIN = "docker_version"

_OLDEST_ON_ATOMIC = "1.12"
_MIGRATES_IMAGES = "1.10"  # crossing it rewrites every stored image, which only an upgrade may do


def check_docker(run: Run, host: Host) -> None:
    rpms = host.system_rpms
    if rpms is None:
        return
    installed = rpms.installed_version(DOCKER)
    if host.atomic:
        _check_atomic(run, host, installed)
    elif run.kind == UPGRADE:
        _check_upgrade(run, host, rpms)
    elif _installs_docker(run, host):
        _check_install(run, host, rpms)


def _is_below(version: str, other: str) -> bool:
    return loose(version) < loose(other)


def _oldest_for_an_upgrade(run: Run) -> str:
    return "1.13" if run.is_3_10_or_later else "1.12"


def _upgrades_docker(run: Run, host: Host) -> bool:
    if run.part == NODES and not host.is_node:
        return False
    return flag("docker_upgrade", host.variable("docker_upgrade"), True)


def _read_pin(host: Host) -> Optional[str]:
    typed = host.variable(PIN)
    if typed is not None and not str(typed)[:1].isdigit():
        raise OcpError(f"The installer cannot use {PIN} {quote(typed)}. Write it like 1.13.1, or remove it.")
    return None if typed is None else str(typed)


def _check_atomic(run: Run, host: Host, installed: Optional[str]) -> None:
    oldest = _OLDEST_ON_ATOMIC
    if run.kind == UPGRADE and run.is_3_10_or_later and _upgrades_docker(run, host):
        oldest = _oldest_for_an_upgrade(run)
    if installed and _is_below(installed, oldest):
        raise OcpError(
            f"{THIS_HOST} has docker {installed}, and the installer needs docker {oldest} or later. "
            "Run `atomic host upgrade` there."
        )


def _check_upgrade(run: Run, host: Host, rpms: SystemRpms) -> None:
    installed = rpms.installed_version(DOCKER)
    if installed is None or rpms.offered is None or not _upgrades_docker(run, host):
        return
    pin, oldest, offered = _read_pin(host), _oldest_for_an_upgrade(run), rpms.offered_versions(DOCKER)
    # Without a pin it looks only at what is available, however new the installed docker is.
    if pin is None and (not offered or _is_below(offered[-1], oldest)):
        has = f"only docker {offered[-1]}" if offered else "no docker"
        raise OcpError(
            f"The installer needs docker {oldest} or later available, but the repositories of {THIS_HOST} have {has}. "
            f"Enable the repository that has it, or set docker_upgrade=false to keep {installed}."
        )
    if pin and _is_below(installed, pin) and rpms.yum_lacks(DOCKER, pin):
        raise cannot_install_system_rpm(rpms, DOCKER, pin, PIN)


def _installs_docker(run: Run, host: Host) -> bool:
    def is_on(switch: str) -> bool:
        return flag(switch, host.variable(switch), False)

    release = run.build.release
    if not _runs_containers(run, host):
        return False
    if (3, 6) <= release <= (3, 9) and is_on("openshift_docker_use_system_container"):
        return False
    return not (release >= (3, 7) and is_on("openshift_use_crio_only"))


def _runs_containers(run: Run, host: Host) -> bool:
    """From 3.10 only nodes get a container runtime. Up to 3.7 every master gets one, along with its binary."""
    if host.is_node:
        return True
    if run.is_3_10_or_later:
        return False
    return host.containerized or (host.master and run.build.release <= (3, 7))


def _check_install(run: Run, host: Host, rpms: SystemRpms) -> None:
    installed, pin = rpms.installed_version(DOCKER), _read_pin(host)
    oldest = "1.13" if run.is_3_10_or_later else "1.9.1"
    if pin and _is_below(pin, oldest):
        raise OcpError(f"{PIN} is {pin}, and the installer needs docker {oldest} or later. Raise it, or remove it.")
    if installed and pin is None and _is_below(installed, oldest):
        raise OcpError(
            f"{THIS_HOST} has docker {installed}, and the installer needs docker {oldest} or later. Update it first."
        )
    if installed and pin and not run.is_3_10_or_later:
        _check_change_of_version(installed, pin)
    is_left_as_it_is = installed and run.build.release == (3, 9)
    if not is_left_as_it_is and rpms.yum_lacks(DOCKER, pin):
        raise cannot_install_system_rpm(rpms, DOCKER, pin, PIN)


def _check_change_of_version(installed: str, pin: str) -> None:
    if _is_below(pin, installed):
        raise OcpError(
            f"{THIS_HOST} has docker {installed}, which is above {PIN}, {pin}, and the installer will not downgrade "
            f"docker. Write {PIN}={installed}, or remove docker from the host."
        )
    if _is_below(installed, _MIGRATES_IMAGES) and not _is_below(pin, _MIGRATES_IMAGES):
        raise OcpError(
            f"{THIS_HOST} has docker {installed}, and the installer will not upgrade it past {_MIGRATES_IMAGES} "
            f"to {PIN}, {pin}. Update or remove docker on the host first."
        )
