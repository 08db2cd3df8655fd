"""The ocp_registry lookup."""

from contextlib import closing
from typing import Any, List, Mapping

from ..caller import Caller, check_keywords
from ..errors import OcpError
from ..net.errors import Missing, RemoteError
from ..net.shared_answers import SharedAnswers
from ..rules.arguments import choice, flattened
from .client import Question, RegistryClient
from .options import OPTIONS, WANTS, read_settings
from .references import parse_image
from .routes import find_routes


def look_up(terms: object, keywords: Mapping[str, object], caller: Caller) -> List[Any]:
    check_keywords(keywords, ("want", *OPTIONS))
    want = choice("want", keywords.get("want"), WANTS)
    settings = read_settings(caller.options("ocp_registry", OPTIONS, keywords))
    images = [parse_image(term) for term in flattened(terms)]
    questions = [
        Question(find_routes(image, settings, caller.variable), want, settings.platform, settings.timeout)
        for image in images
    ]
    is_flat = want in ("tags", "components")
    results: List[Any] = []
    shared = SharedAnswers(caller.folder if settings.cache else None, caller.host)
    with closing(RegistryClient(shared, caller.log)) as client:
        for image, answer in zip(images, client.ask(questions)):
            if isinstance(answer, Missing) and settings.ignore_missing and not is_flat:
                results.append(None)
            elif isinstance(answer, RemoteError):
                raise OcpError(f"{image}: {answer}")
            else:
                results.extend(answer if is_flat else [answer])
    caller.fleeting = not settings.cache or None in results
    return results
