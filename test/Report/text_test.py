# RUN: %python %s
"""The text format, the summary line and the exit status."""

import os
import pty
import subprocess
import unittest

from made_reports import ReportTest, analysed, at, finding, note, site


class Text(ReportTest):
    def quoted(self, source, column, line=1):
        self.write("a.cu", source)
        return self.report([analysed("a.cu", finding(at("a.cu", line, column)))]).stdout

    def test_reads_like_clang(self):
        self.write("src/a.cu", "if (x)\n  sum(v);\n")
        notes = [note(at("src/a.cu", 1, 5)), note(at("src/a.cu", 1, 5), "advice")]
        fault = finding(at("src/a.cu", 2, 3), notes=notes)
        self.assertEqual(
            self.report([analysed("src/a.cu", fault)], cwd=self.root / "src").stdout,
            "a.cu:2:3: warning: a fault [cuda-divergent-sync]\n"
            "    2 |   sum(v);\n"
            "      |   ^\n"
            "a.cu:1:5: note: lanes part here\n"
            "    1 | if (x)\n"
            "      |     ^\n"
            "a.cu:1:5: note: advice\n",
        )

    def test_caret_allows_for_tabs_and_wide_characters(self):
        self.assertIn(
            f"|         /*和*/ f();\n      | {' ' * 15}^\n", self.quoted("\t/*和*/ f();", 10)
        )

    def test_files_as_people_save_them(self):
        plain = self.quoted("x;\n  f();\n", 3, line=2)
        self.assertEqual(self.quoted("x;\r\n  f();\r\n", 3, line=2), plain)
        self.assertEqual(self.quoted("x;\n  f();\n".encode("utf-16"), 3, line=2), plain)
        self.assertEqual(
            self.quoted("\ufeff  f();", 6), self.quoted("  f();", 3).replace(":3:", ":6:")
        )

    def test_source_cannot_command_the_terminal(self):
        self.assertIn("f(); // <U+001B>[2J caf<E9>\n", self.quoted(b"f(); // \x1b[2J caf\xe9", 1))

    def test_long_line_is_clipped(self):
        shown = self.quoted("a" * 100000 + " f(); " + "b" * 100000, 100002)
        self.assertIn("a f(); b", shown)
        self.assertLess(len(shown), 1000)

    def test_colour_only_on_a_terminal(self):
        report = self.save(analysed("a.cu", finding(at("a.cu", 1))))
        for variables, coloured in ({}, True), ({"NO_COLOR": "1"}, False):
            screen, terminal = pty.openpty()
            environment = self.environment | {"TERM": "xterm"} | variables
            subprocess.run(
                ["warplint", "--merge", report],
                stdout=terminal,
                stderr=subprocess.DEVNULL,
                env=environment,
            )
            os.close(terminal)
            self.assertEqual(b"\x1b[" in os.read(screen, 4096), coloured)
            os.close(screen)


class Summary(ReportTest):
    def test_clean_run(self):
        sites = [site(at("a.cu", 1), "cleared"), site(at("a.cu", 2), "unconfirmed", "opaque")]
        kernels = [{"location": at("a.cu", 1), "name": "kernel"}]
        done = self.report([analysed("a.cu", sites=sites, kernels=kernels)], status=0)
        self.assertEqual(
            done.stderr,
            "warplint: 0 warnings; 1 file, 1 kernel, 2 sites: "
            "1 cleared, 0 exercised, 1 unconfirmed, 0 witnessed\n",
        )

    def test_partial_run_says_so_last(self):
        done = self.report([analysed("a.cu", coverage="partial", problems=["why"])], status=0)
        self.assertIn("a.cu: analysed in part: why", done.stderr)
        self.assertIn("partial run: 1 file analysed in part", done.stderr.splitlines()[-1])

    def test_file_not_analysed_is_trouble_in_every_format(self):
        files = [analysed("a.cu"), analysed("b.cu", coverage="failed", problems=["it crashed"])]
        self.assertIn("b.cu: not analysed: it crashed", self.report(files, status=2).stderr)
        for format in "json", "sarif", "github", "gitlab", "html":
            self.assertIn("it crashed", self.report(files, "--format", format, status=2).stdout)

    def test_no_file_is_trouble(self):
        self.assert_refused(self.report([], status=2), "no CUDA")


unittest.main()
