import os
import shutil

import pytest


def need(*programs):
    """Skip the test where a program is missing. CI installs them all, so there it fails."""
    for program in programs:
        if not shutil.which(program):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
