"""A user's project in a temporary directory, for the tests written in Python."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE_ROOT = Path(__file__).resolve().parents[2]

HELPER = """\
#pragma once
__device__ inline float sumAcrossWarp(float value) {
  for (int step = 16; step > 0; step /= 2)
    value += __shfl_xor_sync(0xffffffff, value, step);
  return value;
}
"""

# Lanes past `count` go around the helper's shuffle, at line 5.
FAULTY = """\
#include "reduce.cuh"
__global__ void normalise(float *data, int count) {
  int at = blockIdx.x * blockDim.x + threadIdx.x;
  if (at < count)
    data[at] /= sumAcrossWarp(data[at]);
}
"""

FIXED = """\
#include "reduce.cuh"
__global__ void normalise(float *data, int count) {
  int at = blockIdx.x * blockDim.x + threadIdx.x;
  float total = sumAcrossWarp(at < count ? data[at] : 0.0f);
  if (at < count)
    data[at] /= total;
}
"""


def documented(page, language, containing):
    """The one code block of docs/PAGE in that language that holds the given text."""
    text = (SOURCE_ROOT / "docs" / page).read_text()
    blocks = re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    (block,) = [block for block in blocks if containing in block]
    return block


class ProjectTest(unittest.TestCase):
    """Each test gets an empty Git repository, self.root, inside the directory self.outside."""

    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.outside = Path(scratch.name).resolve()
        self.root = self.outside / "my project"
        self.root.mkdir()
        settings = self.outside / "gitconfig"
        settings.write_text(
            "[user]\nname = test\nemail = test@example.invalid\n[safe]\ndirectory = *\n"
        )
        self.environment = os.environ | {"GIT_CONFIG_GLOBAL": str(settings)}
        self.git("init", "-q", "-b", "main")

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def read(self, name):
        return (self.root / name).read_text()

    def run_command(self, *command, status=0, cwd=None, environment=None):
        """Runs a command and checks its exit status, unless that is given as None."""
        done = subprocess.run(
            command,
            cwd=cwd or self.root,
            env=self.environment | (environment or {}),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        if status is not None:
            self.assertEqual(done.returncode, status, f"{command}\n{done.stdout}\n{done.stderr}")
        return done

    def warplint(self, *arguments, **options):
        return self.run_command("warplint", *arguments, **options)

    def git(self, *arguments, **options):
        return self.run_command("git", *arguments, **options)

    def commit(self, cwd=None, status=0):
        self.git("add", "-A", cwd=cwd)
        return self.git("commit", "-q", "-m", "Change", cwd=cwd, status=status)

    def write_kernel(self, source):
        """Writes src/norm.cu, and its helper in a directory that a build would name with -I."""
        self.write("include/reduce.cuh", HELPER)
        return self.write("src/norm.cu", source)
