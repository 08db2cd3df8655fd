import os
import signal
import threading

import pytest

from devtools.images import reports
from devtools.playbooks import ROOT, messages
from devtools.registry import Reply, error

from ..support.ansible import Ansible, Failure
from ..support.client import AUTH, DIGEST, PASSWORD, USER, needs_basic
from .documented import LOOKUPS


def fleet(ansible, size):
    return "-i", ansible.write("hosts", f"h[1:{size}]")


def show(term, options=""):
    return {"debug": {"msg": f"{{{{ lookup('ocp_registry', '{term}'{options}) }}}}"}}


def test_results_and_errors(each_ansible, real_registry):
    values = {
        "lookup('ocp_registry', ose ~ ':v3.8', want=omit, timeout=none)": DIGEST,
        "query('ocp_registry', ose ~ ':v3.8', [ose ~ ':nope', ose], want='version', on_missing='ignore')": [
            "3.8.36",
            None,
            "3.9.27",
        ],
        "lookup('ocp_registry', ose ~ ':v3.8', want='exists') is sameas true": True,
        "lookup('ocp_registry', ose ~ ':nope', want='exists') is sameas false": True,
        "query('ocp_registry', ose ~ '-nope', ose, want='exists')": [False, True],
        "lookup('ocp_registry', 'openshift3/ose:v3.7', want='details').tag": "v3.7.0",
        "query('ocp_registry', ose, want='tags') | sort": sorted(reports()),
    }
    errors = {
        "lookup('ocp_registry', ose ~ ':nope')": f"{real_registry}/openshift3/ose:nope: GET",
        "query('ocp_registry', ose ~ '-nope', want='tags', on_missing='ignore')": "404",
        "lookup('ocp_registry', ose, wants='tags')": "no option 'wants'",
        "lookup('ocp_registry', ose, want='tag')": "want is 'tag'",
        "lookup('ocp_registry', ose, validate_certs='ture')": "'ture'",
        "lookup('ocp_registry', ose, platform=misspelt)": "'misspelt' is undefined",
        "lookup('ocp_registry', ose ~ '/../x')": "not an image reference",
    }
    variables = {
        "host": real_registry,
        "ose": "{{ host }}/openshift3/ose",
        "openshift_docker_additional_registries": ["{{ host }}"],
        "oreg_url": "{{ undefined_and_unneeded }}",
    }
    results = each_ansible.evaluate([*values, *errors], variables=variables)
    assert dict(zip(values, results)) == values
    for words, result in zip(errors.values(), results[len(values) :]):
        assert isinstance(result, Failure)
        assert words in result


@pytest.mark.starts_ansible
@pytest.mark.parametrize("stack", ["2.4-py2", "2.6-py2", "2.9-py2"])
def test_an_old_ansible_doc_shows_every_lookup(stack, tmp_path):
    output = Ansible(stack, tmp_path).command("ansible-doc", "-t", "lookup", *LOOKUPS)
    assert output.count("OPTIONS (= is mandatory)") == len(LOOKUPS)


def test_options_from_every_place_and_no_secret_shown(each_ansible, registry):
    registry.script = needs_basic
    vault = each_ansible.vaulted("vault.yml", "vault_password", PASSWORD)
    config = (
        f"[defaults]\nlookup_plugins={ROOT}/lookup_plugins\n[ocp_registry]\nsearch_registries={registry.host}\n"
        "username=ini\n"
    )
    each_ansible.env.update(
        ANSIBLE_CONFIG=str(each_ansible.write("my.cfg", config)), OCP_REGISTRY_USERNAME=USER, OCP_REGISTRY_CACHE="ture"
    )
    variables = {"ocp_registry_password": "{{ vault_password }}", "ocp_registry_cache": "{{ truth }}", "truth": True}
    terms = [
        f"lookup('ocp_registry', 'openshift3/ose:v3.8', want='version', password={password})"
        for password in ("none", "vault_password", "'no'")
    ]
    *right, wrong = each_ansible.evaluate(terms, *vault, "-e", "@vault.yml", "-vvv", variables=variables)
    assert right == ["3.8.36", "3.8.36"]
    assert "401" in wrong
    for said in ("manifests/v3.8.36: 200", "from username and password", "a label suggested v3.8.36"):
        assert said in each_ansible.output
    assert PASSWORD not in each_ansible.output
    assert AUTH not in each_ansible.output


def test_a_password_that_is_a_broken_template_is_not_shown(each_ansible, registry):
    secrets = each_ansible.write("secrets.yml", {"ocp_registry_username": "me", "ocp_registry_password": "hunter2{{"})
    (result,) = each_ansible.evaluate([f"lookup('ocp_registry', '{registry.ose}')"], "-e", f"@{secrets}")
    assert "!unsafe" in result
    assert "hunter2" not in each_ansible.output


def test_a_registrys_words_are_never_templated(each_ansible, registry):
    registry.script = lambda _: error(403, "DENIED", "{{ 6 * 7 }}")
    tasks = [
        {**show(registry.ose), "register": "result", "ignore_errors": True},
        {"debug": {"msg": "{{ result.msg }}"}},
    ]
    assert "6 * 7" in messages(each_ansible.play(tasks))[0]


def test_the_same_call_follows_each_hosts_own_variables(each_ansible, registry, serve):
    mirror = serve()
    mirror.push("openshift3/ose", {"v3.8": reports()["v3.8.37"]})
    registry.script = needs_basic
    login = {"ocp_registry_search_registries": registry.host, "ocp_registry_username": USER}
    hosts = {
        "h1": {**login, "ocp_registry_password": PASSWORD},
        "h2": {**login, "ocp_registry_password": PASSWORD},
        "h3": {**login, "ocp_registry_password": "wrong"},
        "h4": {"openshift_docker_additional_registries": mirror.host},
    }
    inventory = each_ansible.write("hosts.yml", {"all": {"hosts": hosts}})
    shared = "{{ lookup('pipe', 'cat ~/.ansible/tmp/*/ocp-*') | regex_replace('[\\[{]', '') }}"
    tasks = [{**show("openshift3/ose:v3.8"), "ignore_errors": True}, {"debug": {"msg": shared}, "run_once": True}]
    output = each_ansible.play(tasks, "-i", inventory, "--forks=1", hosts="all")
    *digests, on_disk = messages(output)
    assert digests == [DIGEST, DIGEST, reports()["v3.8.37"].digest]
    assert ["401" in said for said in messages(output, "fatal")] == [True]
    assert "ocp_registry_password" in on_disk
    assert PASSWORD not in on_disk


def test_two_hundred_hosts_agree_while_the_tag_moves(ansible, registry):
    def move(request):
        reply = registry.usual(request)
        registry.push("openshift3/ose", {"v3.8": reports()["v3.8.37"]})
        return reply

    registry.script = move
    term = registry.ose + ":v3.8"
    tasks = [show(term), show(term, ", want='version'"), {**show(term, ", cache=false"), "run_once": True}]
    said = messages(ansible.play(tasks, *fleet(ansible, 200), "--forks=20", hosts="all"))
    assert said == [DIGEST] * 200 + ["3.8.36"] * 200 + [reports()["v3.8.37"].digest]
    assert len(registry.requests) == 5


def test_a_killed_worker_does_not_block_the_rest(ansible, registry):
    """Ansible ends a run whose worker dies, so this lookup stands between: it asks in a child, which is killed."""
    pid_file = ansible.folder / "pid"
    plugin = f"""
import os
from ansible.plugins.loader import lookup_loader
from ansible.plugins.lookup import LookupBase

class LookupModule(LookupBase):
    def run(self, terms, variables):
        child = os.fork()
        if not child:
            with open({str(pid_file)!r}, "w") as file:
                file.write(str(os.getpid()))
            lookup_loader.get("ocp_registry", loader=self._loader, templar=self._templar).run(terms, variables)
            os._exit(0)
        return [os.waitpid(child, 0)[1]]
"""
    ansible.write("lookup_plugins/doomed.py", plugin)
    asking = ansible.folder / "asking"

    def kill_the_first_asker(_):
        if len(registry.requests) == 1:
            asking.touch()
            threading.Timer(2, os.kill, (int(pid_file.read_text()), signal.SIGKILL)).start()
            return registry.stopped.wait() and []
        return None

    registry.script = kill_the_first_asker
    wait = f"lookup('pipe', 'until [ -e {asking} ]; do sleep 0.1; done')"
    message = (
        f"{{{{ lookup('doomed', term) if inventory_hostname == 'h1' else {wait} ~ lookup('ocp_registry', term) }}}}"
    )
    output = ansible.play(
        [{"debug": {"msg": message}}], *fleet(ansible, 10), hosts="all", variables={"term": registry.ose + ":v3.8"}
    )
    assert sorted(map(str, messages(output))) == [str(int(signal.SIGKILL))] + [DIGEST] * 9
    assert len(registry.requests) == 2


def test_an_outage_costs_a_fleet_one_time_out(ansible, registry):
    registry.script = lambda _: registry.stopped.wait() and []
    output = ansible.play([show(registry.ose, ", timeout=2")], *fleet(ansible, 200), hosts="all", ok=False)
    assert ["timed out" in said for said in messages(output, "fatal")] == [True] * 200
    assert len(registry.requests) == 1


def test_an_outage_is_not_an_absent_image(ansible, registry):
    registry.script = lambda _: Reply(403, {})
    (result,) = ansible.evaluate([f"lookup('ocp_registry', '{registry.ose}', want='exists')"])
    assert isinstance(result, Failure)
    assert "403" in result


@pytest.mark.parametrize("question", ["lookup({}, want='exists')", "query({}, on_missing='ignore')[0] is not none"])
def test_until_waits_for_a_tag_to_appear(ansible, registry, question):
    registry.script = lambda _: Reply(404, {}) if len(registry.requests) <= 2 else None
    until = question.format(f"'ocp_registry', '{registry.ose}:v3.8'")
    ansible.play([{"debug": {"msg": "waiting"}, "register": "result", "until": until, "retries": 10, "delay": 1}])
    assert len(registry.requests) == 3


def test_a_vaulted_password_with_no_secret_is_told_to_give_one(each_ansible, registry):
    if each_ansible.name in ("2.2-py2", "2.3-py2"):  # these stop at once, as they read the file
        each_ansible = Ansible("2.4-py2", each_ansible.folder)
    each_ansible.vaulted("host_vars/localhost.yml", "ocp_registry_password", "pw")
    inventory = each_ansible.write("hosts", "localhost ocp_registry_username=me")
    (result,) = each_ansible.evaluate([f"lookup('ocp_registry', '{registry.ose}')"], "-i", inventory)
    assert "--ask-vault-pass" in result
    assert "!unsafe" not in result


def test_ansible_cfg_is_read_whatever_the_encoding_of_its_comments(outer_ansible, registry):
    settings = f"# Zürich\n[defaults]\n[ocp_registry]\nsearch_registries = {registry.host} ; café\n"
    (outer_ansible.folder / "ansible.cfg").write_bytes(settings.encode("latin-1"))
    assert outer_ansible.evaluate(["lookup('ocp_registry', 'openshift3/ose:v3.8', want='version')"]) == ["3.8.36"]
