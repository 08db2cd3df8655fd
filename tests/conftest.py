import os
import tempfile
from contextlib import ExitStack

import pytest
from hypothesis import settings

from devtools.certificates import Authority
from devtools.images import reports
from devtools.registry import Registry

from .support import errors_page
from .support.ansible import MATRIX, PYTHON_2, Ansible
from .support.docker_registry import docker_registry, push

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=300)
settings.register_profile("quick", settings.get_profile("seeded"), max_examples=50)
settings.load_profile("seeded")

# Without the bytecode cache, each of Ansible's workers would compile the pack anew.
_OUTSIDE = ("PYTHONDONTWRITEBYTECODE", "OCP_", "K8S_AUTH_", "KUBECONFIG", "REGISTRY_AUTH_FILE", "DOCKER_CONFIG", "XDG_")


def pytest_configure(config):
    config.pluginmanager.register(errors_page.Check(config))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if any(name.endswith(("ansible", "ansible_module")) for name in item.fixturenames):
            item.add_marker("starts_ansible")


@pytest.fixture(scope="session")
def dead_end():
    """A proxy that connects to nothing."""
    with Registry() as server:
        yield "http://" + server.host


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    """pytest lists its whole temporary folder to number a new one, so thousands of homes are kept out of it."""
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def _isolated(monkeypatch, homes, dead_end):
    """No test sees the user's logins, and no name but loopback's gets anywhere."""
    for name in list(os.environ):
        if name.startswith(_OUTSIDE) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", tempfile.mkdtemp(dir=homes))
    monkeypatch.setenv("XDG_RUNTIME_DIR", os.environ["HOME"])
    monkeypatch.setenv("SSL_CERT_FILE", os.devnull)  # loading the system's roots would be most of a short test's time
    monkeypatch.setenv("http_proxy", dead_end)
    monkeypatch.setenv("https_proxy", dead_end)
    monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")


@pytest.fixture
def serve():
    """Starts scripted registries."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(Registry(**options))


@pytest.fixture
def registry(serve):
    """A scripted registry that holds the three reports' tags, as `registry.ose`."""
    server = serve()
    server.ose = server.push("openshift3/ose", reports())
    return server


@pytest.fixture(scope="session")
def storage(tmp_path_factory):
    return tmp_path_factory.mktemp("storage")


@pytest.fixture(scope="session")
def real_registry(tmp_path_factory, storage):
    """The host of a docker-registry with the same tags."""
    with docker_registry(tmp_path_factory.mktemp("registry"), storage) as host:
        push(host, "openshift3/ose", reports())
        yield host


@pytest.fixture(scope="session")
def authority(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("ca"))


@pytest.fixture
def ansible(tmp_path):
    """The Ansible that is installed beside pytest."""
    return Ansible("own", tmp_path)


@pytest.fixture(params=MATRIX)
def each_ansible(request, tmp_path):
    return Ansible(request.param, tmp_path)


@pytest.fixture(params=["own", PYTHON_2[0]])
def outer_ansible(request, tmp_path):
    """A recent one and the oldest."""
    return Ansible(request.param, tmp_path)


@pytest.fixture(params=[PYTHON_2[0], PYTHON_2[-1]])
def python_2_ansible(request, tmp_path):
    return Ansible(request.param, tmp_path)
