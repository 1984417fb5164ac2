# RUN: %python %s %S/Inputs
"""warplint warns of just those kernels that hung on a GPU, or read stale data there."""

import json
import subprocess
import sys
import unittest
from pathlib import Path

INPUTS = Path(sys.argv.pop())
CHECKS = {"ends": None, "hangs": "cuda-divergent-barrier", "is-stale": "cuda-async-copy"}


class Protocols(unittest.TestCase):
    def test_barriers_and_copies(self):
        self.assert_agrees_with_the_gpu("protocols")

    def test_matrix_products(self):
        self.assert_agrees_with_the_gpu("products")

    def assert_agrees_with_the_gpu(self, stem):
        recorded = dict(map(str.split, (INPUTS / f"{stem}.txt").read_text().splitlines()))
        command = ["warplint", "--format=json", INPUTS / f"{stem}.cu"]
        report = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
        warned = {each["function"]: each["check"] for each in report["findings"]}
        self.assertCountEqual([each["name"] for each in report["kernels"]], recorded)
        for name, outcome in recorded.items():
            with self.subTest(name):
                self.assertEqual(warned.get(name), CHECKS[outcome])


unittest.main()
