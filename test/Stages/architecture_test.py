# RUN: %python %s
"""The IR and the trace in docs/architecture.md are what warplint prints."""

import unittest

from scratch_project import ProjectTest, documented


class Architecture(ProjectTest):
    def assert_documented(self, variable, first_line):
        self.write("spread.cu", documented("architecture.md", "cuda", "spread"))
        done = self.warplint("--no-cache", "spread.cu", status=1, environment={variable: "spread"})
        printed = done.stderr.partition("warplint: 2 warnings")[0]
        self.assertEqual(printed, documented("architecture.md", "text", first_line))

    def test_ir(self):
        self.assert_documented("WARPLINT_DUMP", "kernel spread")

    def test_trace(self):
        self.assert_documented("WARPLINT_TRACE", "screen spread")


unittest.main()
