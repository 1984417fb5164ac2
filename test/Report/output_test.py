# RUN: %python %s
"""--output, and options that make no sense."""

import json
import os
import unittest

from made_reports import ReportTest, analysed, at, finding

FILES = [analysed("a.cu", finding(at("a.cu", 1)))]


class Output(ReportTest):
    def test_report_goes_to_the_file_and_warnings_to_the_log(self):
        done = self.report(FILES, "--format=gitlab", "--output=out.json")
        self.assertEqual(len(json.loads(self.read("out.json"))), 1)
        self.assertIn("a.cu:1:1: warning: a fault", done.stdout)
        self.assertEqual(sorted(os.listdir(self.root)), [".git", "out.json"])

    def test_links_and_permissions_are_kept(self):
        target = self.write("real.txt", "old")
        target.chmod(0o600)
        (self.root / "link").symlink_to(target)
        self.assertEqual(self.report(FILES, "--output=link").stdout, "")
        self.assertIn("a fault", target.read_text())
        self.assertEqual(target.stat().st_mode & 0o777, 0o600)

    def test_standard_output_by_name(self):
        for name in "-", "/dev/stdout":
            self.assertEqual(len(self.report_as("gitlab", FILES, f"--output={name}")), 1)

    def test_refusals_name_their_cause(self):
        self.write("a.cu", "mine")
        for options, cause in [
            (["--output=no/such/out.txt"], "No such file or directory"),
            (["--output=.git"], "Is a directory"),
            (["--output=/dev/full"], "No space left"),
            (["--output", "a.cu"], "source file"),
            (["--output=b", "--write-baseline=b"], "that is the baseline"),
            (["--write-baseline=no/such/b"], "No such file or directory"),
            (["--write-baseline=b", "--diff=HEAD"], "cannot go with"),
            (["--format=xml"], "unknown format 'xml'"),
            (["--formt=json"], "--formt"),
        ]:
            self.assert_refused(self.report(FILES, *options, status=2), cause)
        self.assertEqual(self.read("a.cu"), "mine")


unittest.main()
