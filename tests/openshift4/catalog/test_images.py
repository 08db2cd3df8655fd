"""Catalog images: their layers, and downloading them once."""

import gzip
import json
import os
import tarfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from devtools import catalogs, images
from devtools.catalogs import image_of_layers, layer
from devtools.images import digest_of
from devtools.registry import Reply, error
from ocp_versions import archives
from ocp_versions.caller import Caller
from ocp_versions.net.errors import Missing, RemoteError
from ocp_versions.openshift4.catalog import image as catalog_image
from ocp_versions.openshift4.catalog import source
from ocp_versions.registry.options import read_settings
from ocp_versions.registry.references import parse_image

from ...support.docker_registry import push
from .asking import objects, refusal, text, versions

FULL = layer({"configs/": b"", "configs/p/catalog.json": text(), "configs/q/catalog.json": text("q")})
NEWER = {"configs/p/catalog.json": text("p", "2.0.0")}


def pushed(registry, *layers):
    return registry.push("index", {"v4.18": image_of_layers(*layers)}) + ":v4.18"


def downloads(registry, blob):
    return sum(request.path.endswith(digest_of(blob)) for request in registry.requests)


def for_blob(blob, answer):
    return lambda request: answer() if request.path.endswith(digest_of(blob)) else None


def start_of_reply(blob):
    return f"HTTP/1.1 200 OK\r\nContent-Length: {len(blob)}\r\n\r\n".encode()


@pytest.mark.parametrize(
    ("upper_layers", "expected", "reads_the_lowest"),
    [
        ([{"tmp/cache/p.json": text("p", "9.0.0"), "configs.old/p.json": b"{"}], ["1.0.0", "1.0.0"], True),
        ([NEWER], ["2.0.0", "1.0.0"], True),
        ([{"./configs/": b"", "./configs/.wh.q": b""}], ["1.0.0", None], True),
        ([{"/configs/q/.wh.catalog.json": b""}], ["1.0.0", None], True),
        ([{"configs/q/.wh..wh..opq": b""}], ["1.0.0", None], True),
        ([{"configs/q": b""}], ["1.0.0", None], True),
        ([{"configs/q/catalog.json/": b""}], ["1.0.0", None], True),
        ([{"configs/.indexignore": b"q"}], ["1.0.0", None], True),
        ([{"configs/.indexignore": b"q"}, {"configs/.wh..indexignore": b""}], ["1.0.0", "1.0.0"], True),
        ([{"configs/README": b"[", "configs/.indexignore": b"README"}], ["1.0.0", "1.0.0"], True),
        ([{"configs/p/catalog.json": b"{"}, NEWER], ["2.0.0", "1.0.0"], True),
        ([{".wh.configs": b""}, NEWER], ["2.0.0", None], False),
        ([{**NEWER, ".wh.configs": b""}], ["2.0.0", None], False),
        ([{**NEWER, "configs/.wh..wh..opq": b""}], ["2.0.0", None], False),
    ],
)
@pytest.mark.slow
def test_upper_layers_replace_and_delete(registry, upper_layers, expected, reads_the_lowest):
    assert versions(pushed(registry, FULL, *map(layer, upper_layers)), "pq") == expected
    assert bool(downloads(registry, FULL)) == reads_the_lowest


def test_the_label_names_the_root_of_each_platforms_image(registry):
    files = layer({"srv/index/p.json": text("p", "3.0.0"), "configs/p.json": text()})
    child = images.layered("arm", [files], dict.fromkeys(catalogs.LABELS, "/srv/index/"), "arm64")
    assert versions(registry.push("index", {"latest": images.index({"linux/arm64": child})})) == ["3.0.0"]


@pytest.mark.slow
def test_plain_empty_and_many_stream_layers_in_small_pieces(registry, monkeypatch):
    monkeypatch.setattr(archives, "_PIECE", 100)
    plain = gzip.decompress(FULL)
    streams = b"".join(gzip.compress(plain[start : start + 500]) for start in range(0, len(plain), 500))
    long_name = layer({"configs/" + "d" * 200 + "/p": text(), "configs/é": text("q"), "noise": os.urandom(300000)})
    for blob in (plain, streams, long_name):
        assert versions(pushed(registry, blob, gzip.compress(b"")), "pq") == ["1.0.0", "1.0.0"]


def with_a_damaged_header():
    plain = gzip.decompress(FULL)
    return plain.replace(b"configs/q/catalog.json", b"configs/q/catalog.jsoN")


def header(name, **fields):
    entry = tarfile.TarInfo(name)
    for field, value in fields.items():
        setattr(entry, field, value)
    return entry.tobuf()


@pytest.mark.parametrize(
    ("blob", "words"),
    [
        pytest.param(b"\x28\xb5\x2f\xfd...", "zstd, and only gzip can be read. Run `opm render", id="zstd"),
        pytest.param(b"not an archive" * 100, "is damaged", id="no archive"),
        pytest.param(FULL[:-40], "is damaged", id="cut gzip"),
        pytest.param(gzip.decompress(FULL)[:1500], "is damaged", id="cut tar"),
        pytest.param(with_a_damaged_header(), "is damaged", id="a later header"),
        pytest.param(header("x", type=tarfile.XHDTYPE, size=2**30), "is damaged", id="an endless header"),
        pytest.param(header("zeros", size=2**40), "is too large", id="an enormous file"),
        pytest.param(header("configs/p", type=tarfile.SYMTYPE, linkname="/p"), "not a regular file", id="a link"),
        pytest.param(layer({"configs/p": text()[:-9]}), "'p' is truncated", id="a cut file"),
        pytest.param(layer({"other/p": text()}), "it has no packages", id="no catalog"),
    ],
)
def test_a_layer_that_cannot_be_read_is_refused_and_not_downloaded_again(registry, tmp_path, blob, words):
    catalog = pushed(registry, blob)
    for host in ("first", "second"):
        assert words in refusal(catalog, run={"folder": str(tmp_path), "host": host}, on_missing="ignore")
    assert downloads(registry, blob) == 1


def test_what_the_manifest_and_labels_show_is_refused_before_any_download(registry, monkeypatch):
    sqlite = images.layered("old", [FULL], {"operators.operatorframework.io.index.database.v1": "/database/index.db"})
    whole = image_of_layers(FULL)
    zstd = whole._replace(body=whole.body.replace(b"tar.gzip", b"tar+zstd"))
    name = registry.push("index", {"sqlite": sqlite, "plain": images.layered("x", [FULL]), "zstd": zstd, "v1": whole})
    assert "SQLite catalog, and only file-based catalogs can be read. Run `opm render" in refusal(name + ":sqlite")
    assert "is not a catalog image" in refusal(name + ":plain")
    assert "zstd" in refusal(name + ":zstd")
    monkeypatch.setattr(catalog_image, "MAX_LAYER", 100)
    assert "is too large" in refusal(name + ":v1")
    assert downloads(registry, FULL) == 0


@pytest.mark.parametrize("served", [layer(NEWER), FULL[:50] + bytes(50), FULL + b"x"], ids=["other", "torn", "longer"])
def test_a_layer_must_have_its_digest(registry, served):
    registry.script = for_blob(FULL, lambda: Reply(200, {}, served))
    assert f"does not match {digest_of(FULL)}" in refusal(pushed(registry, FULL))


def test_a_lost_config_is_not_taken_for_an_image_with_no_catalog(registry):
    config = image_of_layers(FULL).blobs[0]
    registry.script = for_blob(config, lambda: error(404, "BLOB_UNKNOWN", "blob unknown"))
    assert "lacks its config" in refusal(pushed(registry, FULL))


def test_a_broken_download_starts_again(registry):
    answers = iter([[start_of_reply(FULL), FULL[:100]], None])
    registry.script = for_blob(FULL, lambda: next(answers))
    assert versions(pushed(registry, FULL), "pq") == ["1.0.0", "1.0.0"]


@pytest.mark.slow
def test_a_fleet_waits_for_one_slow_download_whatever_it_asks_about(registry, tmp_path):
    def slowly():
        yield start_of_reply(FULL)
        for start in range(0, len(FULL), 20):
            time.sleep(3 * 20 / len(FULL))
            yield FULL[start : start + 20]

    registry.script = for_blob(FULL, slowly)
    catalog = pushed(registry, FULL)

    def ask_as_a_host(package):
        return versions(catalog, package, {"folder": str(tmp_path), "host": package}, timeout=1.5)

    with ThreadPoolExecutor(3) as hosts:
        assert list(hosts.map(ask_as_a_host, "pqr")) == [["1.0.0"], ["1.0.0"], [None]]
    assert downloads(registry, FULL) == 1


@pytest.mark.slow
def test_a_stalled_download_times_out(registry):
    released = threading.Event()

    def stall():
        yield start_of_reply(FULL) + FULL[:100]
        released.wait(60)

    registry.script = for_blob(FULL, stall)
    assert "timed out after 0.5 s" in refusal(pushed(registry, FULL), timeout=0.5)
    released.set()


def test_mirrors_share_a_download_but_not_a_failure(serve, tmp_path):
    broken, good, other = serve(), serve(), serve()
    broken.script = for_blob(FULL, lambda: error(404, "BLOB_UNKNOWN", "blob unknown"))
    run = {"folder": str(tmp_path)}
    assert "lacks its layer" in refusal(pushed(broken, FULL), run=run, on_missing="ignore")
    assert versions(pushed(good, FULL), run=run) == versions(pushed(other, FULL), run=run) == ["1.0.0"]
    assert (downloads(good, FULL), downloads(other, FULL)) == (1, 0)
    assert versions(pushed(other, FULL), run=run, cache=False) == ["1.0.0"]
    assert downloads(other, FULL) == 1


def test_only_a_large_download_is_announced_and_only_once(registry, tmp_path, monkeypatch):
    notices = []
    catalog = pushed(registry, FULL)
    versions(catalog, run={"notify": notices.append})
    monkeypatch.setattr(source, "LARGE_DOWNLOAD", len(FULL))
    for package in "pq":
        versions(catalog, package, {"folder": str(tmp_path), "notify": notices.append})
    assert notices == [f"Downloading the operator catalog {catalog} (up to 0 MiB). This can take a while."]


def test_mirror_rules_and_a_login_apply(registry):
    pushed(registry, FULL)
    challenge = Reply(401, {"WWW-Authenticate": 'Basic realm="mirror"'})
    registry.script = lambda request: None if request.headers["Authorization"] == "Basic bWU6c2VjcmV0" else challenge
    rule = {"source": "source.invalid/index", "mirrors": [f"{registry.host}/absent", f"{registry.host}/index"]}
    rules = json.dumps({"kind": "ImageTagMirrorSet", "spec": {"imageTagMirrors": [rule]}})
    assert versions("source.invalid/index:v4.18", mirrors=rules, username="me", password="secret") == ["1.0.0"]


def test_a_caller_learns_the_digest_and_can_tell_absent_from_unanswered(registry):
    def load(reference):
        return source.load_catalog(parse_image(reference), Caller({}, None, print), read_settings({}))

    name = pushed(registry, FULL).rpartition(":")[0]
    catalog = load(name + ":v4.18")
    assert (catalog.image, catalog.digest) == (name, image_of_layers(FULL).digest)
    with pytest.raises(Missing):
        load(name + ":v4.19")
    registry.script = lambda _: error(403, "DENIED", "denied")
    with pytest.raises(RemoteError) as failure:
        load(name + ":v4.18")
    assert not isinstance(failure.value, Missing)


@pytest.mark.slow
def test_a_catalog_in_a_real_registry(real_registry):
    push(real_registry, "catalogs/index", {"v4.18": catalogs.image(objects())})
    assert versions(f"{real_registry}/catalogs/index:v4.18") == ["1.0.0"]
