"""The ocp_registry lookup."""

from typing import Any, List, Mapping

from ..caller import Caller, check_keywords
from ..errors import OcpError
from ..net.errors import Missing, RegistryError
from ..net.shared_answers import Share
from ..rules.arguments import choice, flattened
from .client import answer
from .options import OPTIONS, WANTS, read_settings
from .references import parse_image
from .routes import find_routes


def look_up(terms: object, keywords: Mapping[str, object], caller: Caller) -> List[Any]:
    check_keywords(keywords, ("want", *OPTIONS))
    want = choice("want", keywords.get("want"), WANTS)
    settings = read_settings(caller.options("ocp_registry", OPTIONS, keywords))
    share = Share(caller.folder if settings.cache else None, str(caller.host), caller.log)
    results: List[Any] = []
    for image in [parse_image(term) for term in flattened(terms)]:
        try:
            result = answer(find_routes(image, settings, caller.variable), want, settings, share, caller.log)
        except RegistryError as error:
            if not (isinstance(error, Missing) and settings.ignore_missing and want != "tags"):
                raise OcpError(f"{image}: {error}") from None
            result = None
        results.extend(result if want == "tags" else [result])
    caller.fleeting = not settings.cache or None in results
    return results
