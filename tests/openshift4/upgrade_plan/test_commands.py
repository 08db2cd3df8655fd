"""The commands that a plan prints."""

import shlex

import pytest

from ocp_versions.openshift4.commands import local_command, oc, safe_name

EAST = ["/opt/oc", "--kubeconfig=/home/me/my clusters/east", "--context=east"]


def test_only_a_command_that_acts_on_the_cluster_names_it():
    assert shlex.split(oc("get", "nodes").rendered(EAST)) == [*EAST, "get", "nodes"]
    assert local_command("oc", "image", "mirror").rendered(EAST) == "oc image mirror"


@pytest.mark.parametrize("word", ["a b", "$(date)", "a;b", "spec: {paused: false}", "!olm.copiedFrom"])
def test_a_word_stays_one_word(word):
    assert oc("get", word).rendered() == f"oc get '{word}'"


@pytest.mark.parametrize("word", ['a"b', "a'b", "a\\b", "a\nb", "\x1b[2J", "{{ a }}"])
def test_a_word_that_the_output_would_change_is_left_out(word):
    assert oc("get", word).rendered() == "oc get INVALID"


@pytest.mark.parametrize("name", ["--all", "a b", "a;b", "a/b", "", "a\n", "a" * 254])
def test_a_name_that_kubernetes_would_refuse_is_left_out(name):
    assert (safe_name(name), safe_name("worker-rt.1")) == ("NAME", "worker-rt.1")


def test_a_cluster_that_was_read_with_kubectl_gets_commands_for_oc():
    assert (
        oc("adm", "upgrade").rendered(["/bin/kubectl", "--context=a/kubectl"]) == "oc --context=a/kubectl adm upgrade"
    )
