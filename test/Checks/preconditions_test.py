# RUN: %python %s
"""The preconditions in docs/assumptions.md do what the page says."""

import unittest

from scratch_project import ProjectTest, documented

HEADERS = "#include <cassert>\n#include <stdexcept>\n"
KERNEL = HEADERS + documented("assumptions.md", "cuda", "PRECONDITION")


class Preconditions(ProjectTest):
    def check(self, source, status):
        self.write("spread.cu", source)
        return self.warplint("spread.cu", status=status)

    def assert_exercised(self, source):
        self.assertIn("1 exercised", self.check(source, status=0).stderr)

    def test_without_one(self):
        self.assertIn("n = 33", self.check(KERNEL, status=1).stdout)

    def test_in_the_kernel(self):
        for line in documented("assumptions.md", "cuda", "__builtin_assume").splitlines():
            with self.subTest(line):
                self.assert_exercised(KERNEL.replace("// PRECONDITION", line))

    def test_in_the_launcher(self):
        self.assert_exercised(KERNEL + documented("assumptions.md", "cuda", "<<<"))


unittest.main()
