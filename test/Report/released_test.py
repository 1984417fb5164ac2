# RUN: %python %s
"""Files that a release wrote still open whole. Those in Inputs/released are never made anew."""

import json
import shutil
import unittest
from pathlib import Path

from scratch_project import ProjectTest

RELEASED = Path(__file__).parent / "Inputs" / "released"


def assert_holds(test, new, old):
    """Later releases may add fields."""
    if isinstance(old, dict):
        for name, value in old.items():
            assert_holds(test, new[name], value)
    elif isinstance(old, list):
        for pair in zip(new, old, strict=True):
            assert_holds(test, *pair)
    else:
        test.assertEqual(new, old)


class Released(ProjectTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(RELEASED, self.root, dirs_exist_ok=True)

    def test_report_1(self):
        done = self.warplint("--merge", "report-1.json", "--format=json", status=1)
        merged, stored = json.loads(done.stdout), json.loads(self.read("report-1.json"))
        for part in ("findings", "sites", "kernels", "files"):
            assert_holds(self, merged[part], stored[part])

    def test_baseline_1(self):
        """Its entry for cuda-implicit-lockstep hides the two races that take its place."""
        done = self.warplint("--strict", "--baseline=baseline-1.json")
        self.assertIn("0 warnings (5 more in the baseline)", done.stderr)

    def test_both_in_utf_16(self):
        """That is how Windows PowerShell saves a program's output."""
        for name in ("report-1.json", "baseline-1.json"):
            self.write(name, self.read(name).encode("utf-16"))
        done = self.warplint("--merge", "report-1.json", "--baseline=baseline-1.json")
        self.assertIn("0 warnings (4 more in the baseline)", done.stderr)


unittest.main()
