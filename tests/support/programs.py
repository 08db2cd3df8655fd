import os
import shutil

import pytest


def unavailable(reason):
    """A laptop may lack a program. CI installs them all, so there it is a failure."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def program(name):
    return shutil.which(name) or unavailable(f"{name} is not installed; .ci/run installs it")
