# RUN: %python %s %root/docs/checks
"""The examples on the checks' pages do what the pages say."""

import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PAGES = sorted(Path(sys.argv.pop()).glob("*.md"))


def warplint(*arguments):
    return subprocess.run(["warplint", *arguments], capture_output=True, text=True, check=False)


class Pages(unittest.TestCase):
    def examples(self, page, heading):
        section = page.read_text().partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
        found = re.findall(r"^```cuda\n(.*?)^```$", section, re.DOTALL | re.MULTILINE)
        self.assertTrue(found, f"{page.name} has no example under '{heading}'")
        return found

    def assert_warnings(self, example, expected):
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, "example.cu")
            source.write_text(example)
            done = warplint(source)
        output = done.stdout + done.stderr
        self.assertEqual(re.findall(r": warning: .*\[(.*)\]", done.stdout), expected, output)
        self.assertEqual(done.returncode, 1 if expected else 0, output)

    def test_each_check_has_a_page(self):
        listed = re.findall(r"^\s*(cuda-\S+)", warplint("--list-checks").stdout, re.MULTILINE)
        self.assertTrue(listed)
        self.assertCountEqual(listed, [page.stem for page in PAGES])

    def test_bad_examples_warn(self):
        for page in PAGES:
            for example in self.examples(page, "Bad"):
                with self.subTest(page=page.name, example=example):
                    self.assert_warnings(example, [page.stem])

    def test_good_examples_are_silent(self):
        for page in PAGES:
            for example in self.examples(page, "Good"):
                with self.subTest(page=page.name, example=example):
                    self.assert_warnings(example, [])


unittest.main()
