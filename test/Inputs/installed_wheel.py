"""The wheel that `tools/dev test-release` built."""

import os
import shutil
from pathlib import Path

RELEASE = Path(os.environ["WARPLINT_RELEASE"])
(WHEEL,) = RELEASE.glob("*.whl")


def path_without_warplint():
    folders = os.environ["PATH"].split(os.pathsep)
    return os.pathsep.join(each for each in folders if not shutil.which("warplint", path=each))


def install(test, requirement=WHEEL):
    """Makes a new environment's warplint the only one on the test's PATH."""
    programs = test.outside / "venv/bin"
    test.run_command("python3", "-m", "venv", programs.parent)
    test.run_command(programs / "pip", "install", requirement)
    test.environment["PATH"] = f"{programs}{os.pathsep}{path_without_warplint()}"
