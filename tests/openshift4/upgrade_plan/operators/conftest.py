import pytest

from .made_up import DEFAULT_SOURCE, save


@pytest.fixture
def planned(plan, tmp_path):
    def ask(objects_of, *objects, target="4.18", current="4.16.20", **keywords):
        folder = save(tmp_path / "catalogs", objects_of)
        return plan(current, target, DEFAULT_SOURCE, *objects, catalogs=folder, **keywords)

    return ask
