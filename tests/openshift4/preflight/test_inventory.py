"""An inventory that could not be read, from the variables that Ansible then has."""

import pytest

from ...support import errors_page
from ...support.core import look_up


@pytest.mark.parametrize(
    ("sources", "hosts", "words"),
    [
        (["{}/absent/etc/ansible/hosts"], [], ""),
        (["{}/comments/etc/ansible/hosts"], [], ""),
        (["{}/broken/etc/ansible/hosts"], [], "could not be parsed"),
        (["{}/hosts.ini"], [], "could not be parsed"),
        (["{}/hosts.ini", "east,west"], ["east"], ""),
        (["{}/hosts.ini", "{}/typo.ini"], ["east"], "typo.ini does not exist. Correct its path"),
    ],
)
def test_only_the_absence_of_any_inventory_means_localhost(tmp_path, sources, hosts, words):
    files = {"comments/etc/ansible/hosts": "# [web]\n\n", "broken/etc/ansible/hosts": "[web\n", "hosts.ini": ""}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    variables = {"ansible_inventory_sources": [source.format(tmp_path) for source in sources], "groups.all": hosts}
    (refusal,) = look_up(
        "preflight4.yml", ["inventory", hosts or ["localhost"]], {"pattern": "all"}, variables=variables
    )
    errors_page.note(refusal)
    assert words in refusal if words else refusal == ""
