# REQUIRES: toolkit
# RUN: %python %s
"""A wrong stand-in fails silently, so every verdict must be as under the real headers."""

import re
import subprocess
import unittest
from pathlib import Path

CHECKS = Path(__file__).resolve().parents[1] / "Checks"
FILES = ["host-values.cu", "indirect-launchers.cu", "cooperative-groups.cu"]


def verdicts(path, headers):
    """The lines of --stats about kernels and sites, and the warnings."""
    ran = subprocess.run(
        ["warplint", "--no-cache", "--stats", "--arch=sm_80", headers, path],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    # The real tile.sync() is static, which moves the column of its call.
    lines = re.sub(r":\d+: warning", ": warning", ran.stdout).splitlines()
    parses = [line.strip() for line in lines if line.startswith("  parsed for")]
    return parses, [line for line in lines if line.startswith("  line ") or ": warning: " in line]


class Verdicts(unittest.TestCase):
    maxDiff = None

    def test_agree(self):
        for name in FILES:
            with self.subTest(name):
                parses, stood_in = verdicts(CHECKS / name, "--no-toolkit")
                self.assertEqual(parses, ["parsed for sm_80 with the stand-ins"])
                parses, real = verdicts(CHECKS / name, "--cuda-path=/usr/local/cuda")
                self.assertEqual(parses, ["parsed for sm_80 with the toolkit"])
                self.assertTrue(any(line.endswith("witnessed") for line in real))
                self.assertEqual(stood_in, real)


if __name__ == "__main__":
    unittest.main()
