"""Each plugin's DOCUMENTATION, by its name."""

import re

import yaml

from devtools.playbooks import ROOT

FILTERS = {
    path.stem: yaml.safe_load(path.read_text())["DOCUMENTATION"] for path in sorted(ROOT.glob("filter_plugins/*.yml"))
}
LOOKUPS = {
    path.stem: yaml.safe_load(re.search(r'DOCUMENTATION = """(.*?)"""', path.read_text(), re.DOTALL).group(1))
    for path in sorted(ROOT.glob("lookup_plugins/*.py"))
    if path.stem != "ocp_installer"  # it has no options and no result
}
