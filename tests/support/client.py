"""The registry client without Ansible, and what its tests share."""

import base64
from contextlib import closing

import pytest

from devtools.images import reports
from devtools.registry import error
from ocp_versions.errors import OcpError
from ocp_versions.net.shared_answers import SharedAnswers
from ocp_versions.registry.client import RegistryClient
from ocp_versions.registry.options import read_settings
from ocp_versions.registry.references import parse_image
from ocp_versions.registry.routes import InventoryRegistries, Question, find_routes

DIGEST = reports()["v3.8"].digest
USER, PASSWORD = "puller", "s3cret:with-colon"
LOGIN = {"username": USER, "password": PASSWORD}
AUTH = base64.b64encode(f"{USER}:{PASSWORD}".encode()).decode()


def ask(term, want="digest", variables=None, folder=None, host="h1", log=lambda _: None, **options):
    """One answer. Unlike the lookup, it raises a failure as the kind that it is."""
    settings = read_settings(options)
    routes = find_routes(parse_image(term), settings, InventoryRegistries((variables or {}).get))
    with closing(RegistryClient(SharedAnswers(folder and str(folder), host), log)) as client:
        (answer,) = client.ask([Question(routes, want, settings.platform, settings.timeout)])
    if isinstance(answer, Exception):
        raise answer
    return answer


def refusal(*arguments, kind=OcpError, **options):
    with pytest.raises(kind) as caught:
        ask(*arguments, **options)
    return str(caught.value)


def needs_basic(request):
    """A script."""
    if request.headers["Authorization"] != "Basic " + AUTH:
        return error(401, "UNAUTHORIZED", "log in", {"WWW-Authenticate": 'Basic realm="r",service="ecr.amazonaws.com"'})
    return None


def methods(server):
    return [request.method for request in server.requests]
