"""Fetching a channel's graph from a service or a saved file, once for the run."""

import glob
import hashlib
import os
import re
from contextlib import closing
from typing import Dict, NamedTuple, Optional, Tuple
from urllib.parse import SplitResult, parse_qsl, unquote, urlencode

from ...arguments import find_path, is_architecture, is_unset, may_be_a_path, path_text
from ...caller import Caller
from ...errors import OcpError, listing, quote
from ...net import urls
from ...net.client import HttpClient
from ...net.deadline import Deadline
from ...net.errors import Log, Missing, RemoteError
from ...net.pool import Service
from ...net.shared_answers import SharedAnswers
from ...net.tls import Trust
from ...net.wire import MIB, Request
from .graph import Damaged, Graph, only_channel, parse_graph
from .options import GraphOptions

MAX_GRAPH = 8 * MIB
RED_HAT = "https://api.openshift.com"

_GRAPH_PATH = "/api/upgrades_info/v1/graph"
_SERVICE = Service(
    name="update service",
    if_plain_http="If the service speaks plain HTTP, start `graph` with http://.",
    if_unknown_ca="Check the certificate's name and dates, and give its CA as ca_path.",
    if_refused_by_tls="Check that `graph` is the service's URL.",
    if_unreachable=(
        "In a disconnected (air-gapped) environment, set ocp_updates_graph to a saved graph, "
        "or to the URL of your own OpenShift Update Service."
    ),
)


class GraphSource(NamedTuple):
    """Either `url` or `path` is set."""

    channel: str
    arch: str
    url: Optional[SplitResult]
    path: str
    trust: Trust
    is_arch_assumed: bool  # neither the user nor the cluster named it
    folder: str = ""  # set if `graph` names a folder of graphs

    @property
    def file_name(self) -> str:
        return _file_names(self.channel, self.arch)[0]

    def __str__(self) -> str:
        return urls.shown(self.url) if self.url else quote(self.path.partition("?")[0])  # it may be a URL after all


class GraphRead(NamedTuple):
    """Which graph a plan was made from."""

    source: str  # a path, or a URL without its query
    channel: str
    arch: str
    sha256: str  # of its text, which is also that of the file that ocp_save writes
    text: str
    file_name: str  # in a folder of graphs

    def __str__(self) -> str:
        return f"{self.channel} for {self.arch}, from {self.source} (SHA-256 {self.sha256[:12]})"

    def as_result(self) -> Dict[str, str]:
        return {"source": self.source, "channel": self.channel, "arch": self.arch, "sha256": self.sha256}


def find_source(options: GraphOptions, channel: str, clusters_arch: str) -> GraphSource:
    """The architecture is the option's, or else the URL's own, or else the cluster's, or else amd64."""
    given = RED_HAT if is_unset(options.graph) else options.graph
    if not may_be_a_path(given):
        raise OcpError("graph must be a service's URL or the path of a saved file, not the graph itself.")
    text = str(given)
    arch = options.arch or clusters_arch or "amd64"
    is_assumed = not (options.arch or clusters_arch or re.search(r"[?&]arch=", text))
    scheme, is_url, rest = text.strip().partition("://")
    if is_url and scheme.lower() != "file":
        url = _channel_url(text, {"channel": channel, "arch": options.arch}, arch)
        return GraphSource(
            channel=channel,
            arch=dict(parse_qsl(url.query))["arch"],
            url=url,
            path="",
            trust=options.trust,
            is_arch_assumed=is_assumed,
        )
    name = unquote(rest) if is_url else text.strip()
    given_path = find_path(name, options.playbook_dir)
    in_the_folder = (os.path.join(given_path, name) for name in _file_names(channel, arch))
    return GraphSource(
        channel=channel,
        arch=arch,
        url=None,
        path=next(filter(os.path.exists, in_the_folder), given_path),
        trust=options.trust,
        is_arch_assumed=is_assumed,
        folder=given_path if os.path.isdir(given_path) else "",
    )


def _file_names(channel: str, arch: str) -> Tuple[str, str]:
    """What a folder of graphs may call this one. The first is oc-mirror's name for it."""
    return f"{arch}-{channel}.json", f"{channel}.json"


def _channel_url(text: str, asked: Dict[str, str], usual_arch: str) -> SplitResult:
    url = urls.split_url(text)
    if url is None:  # it is not quoted, since it may hold a login
        raise OcpError("graph is not a valid URL. Write http:// or https://, a host and a path, without credentials.")
    query = dict(parse_qsl(url.query))
    for name, value in asked.items():
        if value and query.setdefault(name, value) != value:
            raise OcpError(f"graph asks for the {name} {quote(query[name])}, not {value}. Take it out of the URL.")
    if not is_architecture(query.setdefault("arch", usual_arch)):
        raise OcpError(f"graph asks for the arch {quote(query['arch'])}. Use amd64, arm64, ppc64le, s390x or multi.")
    # An Update Service's policyEngineURI has no path.
    path = urls.escape(url.path.encode().decode("latin-1")) if url.path.strip("/") else _GRAPH_PATH
    return url._replace(path=path, query=urlencode(sorted(query.items())), fragment="")


def load_graph(
    source: GraphSource, options: GraphOptions, deadline: Deadline, caller: Caller
) -> Tuple[Graph, GraphRead]:
    """It raises Missing if the source has nothing for this channel. A file is read afresh, as a play may rewrite it."""

    def parsed(text: str) -> Tuple[Graph, GraphRead]:
        return caller.once(("graph", source, text), lambda: (_parse(source, text), _described(source, text)))

    url = source.url
    if url is None:
        return parsed(_decoded(_read(source)))

    def fetch() -> str:
        """The run keeps the text, but only once it has proved to be a graph."""
        _, graph_read = parsed(_decoded(_download(url, source.trust, deadline, caller.log)))
        return graph_read.text

    shared = SharedAnswers(caller.folder if options.cache else None, caller.host)
    return parsed(shared.once(("graph", source.channel, url, source.trust), fetch, deadline))


def _described(source: GraphSource, text: str) -> GraphRead:
    return GraphRead(
        source=urls.shown(source.url) if source.url else path_text(source.path),
        channel=source.channel,
        arch=source.arch,
        sha256=hashlib.sha256(text.encode(errors="replace")).hexdigest(),
        text=text,
        file_name=source.file_name,
    )


def _decoded(body: bytes) -> str:
    return body.decode("utf-8-sig", errors="replace")


def _parse(source: GraphSource, text: str) -> Graph:
    try:
        # A service has left out the other channels already, but a URL may just as well lead to a saved file.
        graph = only_channel(parse_graph(text), source.channel)
    except Damaged as damage:
        raise RemoteError(
            f"{source} is not an update graph: {damage}. Check `graph`, or save the file again."
        ) from None
    if not graph.nodes:
        raise Missing(f"{source} has no versions for it. Check the channel's name and `arch`.")
    return graph


def _download(url: SplitResult, trust: Trust, deadline: Deadline, log: Log) -> bytes:
    with closing(HttpClient(_SERVICE, log)) as http:
        http.secrets.add(*(value for name, value in parse_qsl(url.query) if name not in ("channel", "arch")))
        # The service compares Accept as a whole, so a list of types would be refused.
        response = http.send(Request("GET", url, trust, {"Accept": "application/json"}, MAX_GRAPH), deadline)
        if response.status != 200:
            raise RemoteError(http.refusal(response, "Check `graph`, the channel and `arch`."))
    return response.body


def _read(source: GraphSource) -> bytes:
    if os.path.isdir(source.path):
        wanted = " nor ".join(_file_names(source.channel, source.arch))
        raise Missing(f"the folder {source} has neither {wanted}. {_saved_graphs_in(source.path)}")
    if not os.path.isfile(source.path):
        raise RemoteError(f"{source} is not a file on the controller. For a service, start `graph` with https://.")
    try:
        if os.path.getsize(source.path) > MAX_GRAPH:
            raise RemoteError(f"{source} is too large; the limit is {MAX_GRAPH // MIB} MiB. Save one channel only.")
        with open(source.path, "rb") as file:
            return file.read()
    except OSError as error:
        raise RemoteError(f"{source} cannot be read: {error.strerror}.") from None


def _saved_graphs_in(folder: str) -> str:
    names = sorted(os.path.basename(path) for path in glob.glob(os.path.join(glob.escape(folder), "*.json")))
    if not names:
        return "It has no .json file at all."
    return f"It has {listing([quote(name) for name in names])}."
