import os
import platform
import sys

from ansible.release import __version__

from . import catalog, filters, fleet, lookup, mirror, openshift_4, preflight, preflight4, python_2, rates, saved

PARTS = {
    "catalog": catalog.measure,
    "filters": filters.measure,
    "fleet": fleet.measure,
    "lookup": lookup.measure,
    "mirror": mirror.measure,
    "openshift_4": openshift_4.measure,
    "preflight": preflight.measure,
    "preflight4": preflight4.measure,
    "python_2": python_2.measure,
    "rates": rates.measure,
    "saved": saved.measure,
}

os.environ["no_proxy"] = "127.0.0.1"
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
print(f"ansible-core {__version__}, Python {platform.python_version()}, {os.cpu_count()} cores\n")
for name in sys.argv[1:] or PARTS:
    for work, figure in PARTS[name]():
        print(f"{work:<72} {figure}", flush=True)
