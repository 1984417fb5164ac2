# RUN: %python %s
"""The README's example gives the warning that the README shows."""

import re
import subprocess
import tempfile
from pathlib import Path

readme = (Path(__file__).parents[2] / "README.md").read_text()
source = re.search(r"```cuda\n(.*?)```", readme, re.S)[1]
shown = re.search(r"```text\n(.*?)```", readme, re.S)[1].splitlines()

with tempfile.TemporaryDirectory() as folder:
    Path(folder, "mean.cu").write_text(source)
    done = subprocess.run(["warplint", "mean.cu"], cwd=folder, capture_output=True, text=True)

printed = [line for line in done.stdout.splitlines() if line.startswith("mean.cu:")]
assert done.returncode == 1, done.stderr
assert printed[: len(shown)] == shown, "\n".join(printed)
