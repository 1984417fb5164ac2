# REQUIRES: plugin-19
# RUN: %python %s %plugin19 %plugin %S/../Checks
"""Under clang-tidy 19, the plugin says of every check's tests just what it says under 22."""

import re
import sys
import unittest
from pathlib import Path

from scratch_project import FAULTY, FIXED, SOURCE_ROOT, ProjectTest

sys.path.append(str(SOURCE_ROOT / "test/StandIns/Inputs"))
from parse import FLAGS, INCLUDE, write_forwarding_headers  # noqa: E402

PLUGINS = {19: sys.argv[1], 22: sys.argv[2]}
SOURCES = sorted(Path(sys.argv[3]).resolve().rglob("*.cu"))
# Clang 19 rejects a launch in a kernel.
SOURCES = [source for source in SOURCES if source.name != "child-launches.cu"]
# It also keeps other parts of code that has errors, which leaves other sites unconfirmed.
WITH_ERRORS = {"broken-launchers.cu"}


class Plugin(ProjectTest):
    def messages(self, version, source, strict=False):
        aliases = self.outside / "aliases"
        write_forwarding_headers(aliases, [source])
        folders = INCLUDE / "cuda", INCLUDE / "torch", INCLUDE / "std", aliases
        done = self.run_command(
            f"clang-tidy-{version}",
            f"--load={PLUGINS[version]}",
            f"--config={{Checks: '-*,cuda-*', CheckOptions: {{Strict: {strict}}}}}",
            "--header-filter=.*",
            source,
            "--",
            *FLAGS,
            *[f"-isystem{folder}" for folder in folders],
            *["-nostdinc", "-Iinclude", "-includewarplint_prelude.h", f"--cuda-path={INCLUDE}"],
            *["--cuda-gpu-arch=sm_80", "-std=gnu++17"],
            status=None,
        )
        self.assertIn(done.returncode, (0, 1), done.stderr)
        # Clang's own errors, which some tests provoke, are worded differently in each version.
        blocks = re.split(r"^(?=\S.*: (?:warning|error): )", done.stdout, flags=re.MULTILINE)
        # Each version has its own order for two warnings at one place.
        ours = "".join(sorted(block for block in blocks if "[cuda-" in block.partition("\n")[0]))
        return re.findall(r"^\S.*: (?:warning|note): (?!expanded from).*", ours, re.MULTILINE)

    def test_known_answer(self):
        for version in PLUGINS:
            warning, *notes = self.messages(version, self.write_kernel(FAULTY))
            self.assertRegex(warning, r"norm.cu:5:17: warning: .*\[cuda-divergent-sync\]")
            self.assertTrue(any("reduce.cuh:4:14: note:" in note for note in notes))
            self.assertEqual(self.messages(version, self.write_kernel(FIXED)), [])

    def test_versions_agree(self):
        compared = 0
        for source in SOURCES:
            with self.subTest(source.name):
                strict = source.name not in WITH_ERRORS
                expected = self.messages(22, source, strict)
                self.assertEqual(self.messages(19, source, strict), expected)
                compared += len(expected)
        self.assertGreater(compared, 0)


unittest.main(argv=sys.argv[:1])
