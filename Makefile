PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH):$(CURDIR)/.venvs/crane/bin:$(CURDIR)/.venvs/oc/bin:$(CURDIR)/.venvs/kubernetes/bin
export PYTHONPATH := $(CURDIR)/plugin_utils
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo quick test lint bench lab rules fuzz matrix docs clean

# REGISTRY=host asks a real registry for openshift3/ose instead.
demo: .venv/.runtime
	@$(BIN)/python -m devtools.demo $(REGISTRY)

test: .venv/.dev
	PYTHONPATH= $(BIN)/pytest --numprocesses=auto --dist=worksteal $(ARGS)

# The tests that start no Ansible and are not marked slow, with fewer generated examples.
# Many wait on a server, so workers outnumber cores.
quick: .venv/.dev
	PYTHONPATH= $(BIN)/pytest --numprocesses=3 --dist=worksteal --hypothesis-profile=quick -m "not starts_ansible and not slow" $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/ansible-lint --offline playbooks

bench: .venv/.dev
	$(BIN)/python -m benchmarks $(ARGS)

# UPSTREAM=path names a clone of openshift-ansible. It needs root; see docs/lab.md.
lab: .venv/.runtime matrix
	$(BIN)/python -m devtools.lab --upstream "$(UPSTREAM)" $(ARGS)

# It verifies the edits on every build in the clone that UPSTREAM names.
rules: .venv/.runtime
	$(BIN)/python -m devtools.role_rules "$(UPSTREAM)"

fuzz: .venv/.runtime
	$(BIN)/pip install --quiet atheris
	$(BIN)/python -m devtools.fuzz -max_total_time=60 -max_len=1200 -timeout=2 $(ARGS)

# The older Ansibles that `make test` also runs on once they are there, and crane and oc.
matrix:
	sh devtools/matrix.sh

docs: .venv/.dev
	$(BIN)/python -m devtools.edits_page > docs/openshift3-edits.md
	$(BIN)/python -m devtools.objects_page > docs/openshift4-objects.md
	$(BIN)/antsibull-changelog generate

clean:
	rm -rf .venv .venvs build collections dist *.egg-info

.venv/.runtime:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet ansible-core packaging
	touch $@

.venv/.dev: .venv/.runtime requirements-dev.txt
	$(BIN)/pip install --quiet --requirement requirements-dev.txt
	touch $@
