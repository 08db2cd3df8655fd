#!/bin/sh
# Builds, under .venvs/, each Ansible that the pack promises to run on, and crane, oc and an API server to test with.
# Pythons come from pyenv where it has them, and otherwise from conda-forge through micromamba.
set -eu
cd "$(dirname "$0")/.."
mkdir -p .venvs

from_conda() {  # FOLDER PACKAGE...
    folder=$PWD/.venvs/$1
    shift
    [ -d "$folder/bin" ] || micromamba create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "$@" >&2
}

find_python() {  # 2.7, 3.6, or 3 for the newest
    for python in "${PYENV_ROOT:-$HOME/.pyenv}/versions/$1".*/bin/python; do
        if [ "$1" != 3 ] && [ -x "$python" ]; then
            echo "$python"
            return
        fi
    done
    from_conda "python-$1" "python=$1" pip
    echo "$PWD/.venvs/python-$1/bin/python"
}

ansible_env() {  # NAME PYTHON PIP-ARGUMENT...
    folder=.venvs/ansible-$1
    [ ! -e "$folder/.ready" ] || return 0
    python=$(find_python "$2")
    shift 2
    "$python" -m venv "$folder"
    # The pip that comes with Python 3.6 cannot read today's wheels, nor pick a newer pip that runs there.
    case $folder in *2.7) "$folder/bin/pip" install --quiet pip==21.3.1 wheel==0.37.1 ;; esac
    "$folder/bin/pip" install --quiet "$@"
    touch "$folder/.ready"
}

python_2_env() {  # FOLDER PIP-ARGUMENT...
    folder=.venvs/$1
    python=$(find_python 2.7)
    shift
    [ -d .venvs/virtualenv ] || "$python" -m pip install --quiet --target .venvs/virtualenv 'virtualenv<17'
    PYTHONPATH=.venvs/virtualenv "$python" -m virtualenv --quiet "$folder"
    "$folder/bin/pip" install --quiet "$@"
}

for stack in 2.2:2.2.3.0 2.3:2.3.2.0 2.4:2.4.3.0 2.6:2.6.20 2.9:2.9.27; do
    name=ansible-${stack%:*}-py2
    [ ! -e ".venvs/$name/.ready" ] || continue
    # An installer's own stack: Python 2.7 with RHEL 7's Jinja, and the libraries that openshift-ansible imports.
    python_2_env "$name" "ansible==${stack#*:}" jinja2==2.7.2 markupsafe==1.1.1 pyyaml==5.4.1 \
        jmespath paramiko passlib pycrypto pyOpenSSL six
    touch ".venvs/$name/.ready"
done
# What the lab's hosts run modules with.
[ -e .venvs/lab-host/.ready ] || { python_2_env lab-host pyyaml==5.4.1 ipaddress six && touch .venvs/lab-host/.ready; }

# 2.7 gets no more than it needs (cryptography is for vaults), and so no `packaging`, like RHEL 7's python3.
ansible_env 2.7 3.6 --no-deps ansible==2.7.10 jinja2==2.11.3 markupsafe==1.1.1 pyyaml==5.4.1 \
    cryptography==40.0.2 cffi==1.15.1
ansible_env 2.9 3.8 ansible==2.9.27 'jinja2<3.1'
ansible_env 2.16 3.10 'ansible-core==2.16.*'
ansible_env newest 3 ansible-core
from_conda crane crane
from_conda oc openshift-cli
from_conda kubernetes kubernetes-server etcd

# kubernetes.core and its library, for the tests that take k8s_info's results. The `ansible` package carries the collection.
if [ ! -d .venvs/collections ]; then
    rm -rf .venvs/collections.part
    python3 -m pip install --quiet --target .venvs/collections.part kubernetes
    python3 -m pip download --quiet --no-deps --dest .venvs/collections.part ansible
    python3 - <<'PYTHON'
import glob, zipfile
with zipfile.ZipFile(*glob.glob(".venvs/collections.part/ansible-*.whl")) as wheel:
    wanted = [name for name in wheel.namelist() if name.startswith("ansible_collections/kubernetes/core/")]
    wheel.extractall(".venvs/collections.part", wanted)
PYTHON
    mv .venvs/collections.part .venvs/collections
fi
