"""The ocp_registry lookup. It joins the registry client to what the inventory says of its nodes."""

from contextlib import closing
from typing import Any, List, Mapping

from ..arguments import choice, flattened, warnings_about_empty_rules
from ..caller import Caller, check_keywords
from ..errors import OcpError
from ..net.errors import Missing, RemoteError
from ..net.shared_answers import SharedAnswers
from ..registry.client import RegistryClient
from ..registry.options import OPTIONS, WANTS, read_settings
from ..registry.references import parse_image
from ..registry.routes import InventoryRegistries, mirrors_keyword, question_about


def look_up(terms: object, keywords: Mapping[str, object], caller: Caller) -> List[Any]:
    check_keywords(keywords, ("want", "mirrors", *OPTIONS))
    want = choice("want", keywords.get("want"), WANTS)
    settings = read_settings(caller.options("ocp_registry", OPTIONS, keywords))
    images = [parse_image(term) for term in flattened(terms)]
    nodes, rules = InventoryRegistries(caller.variable), mirrors_keyword(keywords.get("mirrors"))
    caller.warnings += warnings_about_empty_rules("mirrors", keywords.get("mirrors"))
    asked = "digest" if want == "exists" else want
    questions = [question_about(image, asked, settings, nodes, rules) for image in images]
    is_flat = want in ("tags", "components")
    results: List[Any] = []
    shared = SharedAnswers(caller.folder if settings.cache else None, caller.host)
    with closing(RegistryClient(shared, caller.log)) as client:
        for image, answer in zip(images, client.ask(questions)):
            if isinstance(answer, Missing) and want == "exists":
                results.append(False)
            elif isinstance(answer, Missing) and settings.ignore_missing and not is_flat:
                results.append(None)
            elif isinstance(answer, RemoteError):
                raise OcpError(f"{image}: {answer}")
            elif want == "exists":
                results.append(True)
            else:
                results.extend(answer if is_flat else [answer])
    caller.allows_reuse = settings.cache and all(results)  # an image that is absent may yet arrive
    return results
