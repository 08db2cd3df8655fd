"""Files as people save them give the same plan as a clean one, or a message that names the file and the cause."""

import gzip
import json
import lzma
import zipfile

import pytest
import yaml

from devtools import clusters
from devtools.openshift_4 import layer
from ocp_versions.kubernetes import text

from ..upgrade_plan.plans import found
from .runs import plan_from, refusal

ODF, OTHERS = clusters.operator("storage/odf.v4.16.9", "4.17"), clusters.healthy("4.16.20")
WARNING = "Warning: v1 Endpoints is deprecated\nE0101 00:00:00.123456 1 memcache.go:287] no list: for metrics\n"


def as_list(*items):
    return {"apiVersion": "v1", "items": list(items), "kind": "List", "metadata": {"resourceVersion": ""}}


JSON, YAML = json.dumps(as_list(ODF, *OTHERS), indent=2), yaml.safe_dump(as_list(ODF, *OTHERS))
REPORT = json.dumps({"format": 1, "ok": True, "clusters": {}})


def plan_of(folder, files):
    (folder / "saved").mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / "saved" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "saved" / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return plan_from(folder / "saved", folder)


@pytest.mark.parametrize(
    "files",
    [
        {"a.json": JSON.replace("\n", "\r\n").encode("utf-16")},
        {"a.yaml": YAML.replace("\n", "\r\n").encode("utf-16")},
        {"a.json.gz": gzip.compress(JSON.encode())},
        {"a.json": WARNING + JSON},
        {"a.yaml": WARNING + YAML},
        {"a.json": "\ufeff" + json.dumps(ODF) + "\n\ufeff" + WARNING + json.dumps(as_list(*OTHERS))},
        {"a.yaml": yaml.safe_dump(as_list(ODF)) + WARNING + yaml.safe_dump(as_list(*OTHERS))},
        {"a.yaml": yaml.safe_dump(ODF) + "\ufeff" + yaml.safe_dump(as_list(*OTHERS))},
        {"CSV.YAML": yaml.safe_dump(ODF), "others.Json": json.dumps(OTHERS)},
        {"olm/storage/csv.json": json.dumps(ODF), "others.json": json.dumps(OTHERS), ".git/a.json": "{"},
        {"namespaces/storage/olm/csv.yaml": yaml.safe_dump(ODF), "namespaces/a/a.yaml": yaml.safe_dump(OTHERS)},
        {"clusters/east.json": json.dumps(OTHERS), "clusters/csv.json": json.dumps(ODF)},
        {"catalogs/csv.json": json.dumps(ODF), "others.out": yaml.safe_dump(OTHERS), "graphs/a.json": '{"nodes": []}'},
        {"a.json": JSON, "report.json": REPORT, "report.txt": "The cluster is", "._a.json": b"\0\5"},
    ],
    ids=" ".join,
)
def test_the_same_plan_as_from_a_clean_file(tmp_path, files):
    (tmp_path / "clean").write_text(JSON)
    plan = plan_of(tmp_path, files)
    assert plan == plan_from(tmp_path / "clean", tmp_path)
    assert found(plan) == [("operators", "4.18.50", "storage/odf.v4.16.9")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("b.json", JSON[:-9], "JSON is truncated or damaged at line"),
        ("b.yaml", YAML.rpartition("kind: List")[0] + YAML, "A list of objects is truncated"),
        ("b.yaml", "password: hunter2", "holds no Kubernetes objects"),
        ("b.yaml", "NAME AGE\nhunter2 5d", "holds no Kubernetes objects"),
        ("b.json.gz", gzip.compress(JSON.encode())[:-20], "which is truncated or damaged"),
        ("b.json.gz", "hunter2", "which is truncated or damaged"),
        ("more/b.json", JSON, "It brings a second ClusterVersion"),
        ("b.json.xz", lzma.compress(JSON.encode()), "It is an archive or a compressed file"),
        ("b.tar.zst", b"\x28\xb5\x2f\xfdhunter2", "It is an archive or a compressed file"),
        ("b.tar.gz", layer({"a.json": JSON.encode()}), "It is an archive or a compressed file"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_file_that_cannot_be_used_is_named(tmp_path, name, content, cause):
    message = refusal(plan_of(tmp_path, {"a.json": JSON, name: content}))
    assert f"saved/{name}'" in message
    assert cause in message
    assert "hunter2" not in message


def test_a_linked_subfolder_is_read_once(tmp_path):
    (tmp_path / "olm").mkdir()
    (tmp_path / "olm/csv.json").write_text(json.dumps(ODF))
    plan_of(tmp_path, {"others.json": json.dumps(OTHERS)})
    (tmp_path / "saved/olm").symlink_to("../olm")
    (tmp_path / "olm/back").symlink_to("../saved")
    assert found(plan_of(tmp_path, {})) == [("operators", "4.18.50", "storage/odf.v4.16.9")]


def test_an_empty_folder_an_empty_file_and_a_zip_archive(tmp_path):
    assert "has no JSON or YAML file" in refusal(plan_of(tmp_path, {}))
    (tmp_path / "a.json").touch()
    assert "a.json'. It is empty" in refusal(plan_from(tmp_path / "a.json", tmp_path))
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.json", JSON)
    assert "Extract it" in refusal(plan_from(tmp_path / "a.zip", tmp_path))


@pytest.mark.parametrize(
    ("limit", "files", "words"),
    [
        ("MAX_CHARACTERS", {"a.json": "{damaged".ljust(600), "b.json": " " * 600}, "longer than 1,000 characters"),
        ("MAX_CHARACTERS", {"a.json.gz": gzip.compress(b" " * 2000)}, "longer than 1,000 characters"),
        ("MAX_YAML", {"a.yaml": "damaged: [".ljust(600), "b.yaml": "#" * 600}, "There is too much YAML"),
        ("MAX_YAML_IN_ONE_TEXT", {"a.yaml": YAML}, "There is too much YAML"),
    ],
)
def test_the_limits_are_on_the_total_and_come_before_parsing(tmp_path, monkeypatch, limit, files, words):
    monkeypatch.setattr(text, limit, 1000)
    assert words in refusal(plan_of(tmp_path, files))
