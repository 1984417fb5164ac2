# RUN: %python %s
"""Live instantiation changes no finding, kernel or verdict."""

import itertools
import json
import re
import unittest
from pathlib import Path

from scratch_project import ProjectTest

TESTS = Path(__file__).resolve().parents[1]

HELPERS = """\
template <int N> __device__ int skip(int v) { return v < N ? __shfl_sync(~0u, v, 0) : 0; }
template <int N> __device__ int narrow(int v) { return __shfl_sync(~0u, v, 0, N + 1); }
template <int N> __device__ int whole(int v) { return __shfl_xor_sync(~0u, v, N); }
"""
# Each picks one of two calls by a template argument.
CHOICES = [
    "if (N > 3) v = {0}; else v = {1};",
    "v = N > 3 ? {0} : {1};",
    "v = (N > 3 && {0}) || (N <= 3 && {1});",
    "switch (N) {{ case 7: v = {0}; break; default: v = {1}; }}",
    "if (N > 3) {{ *out = {0}; return; }} v = {1};",
    "for (int i = 0; i < 2; ++i) {{ if (N > 3) {{ v = {0}; continue; }} v = {1}; }}",
]


class Instantiation(ProjectTest):
    def report(self, *options):
        done = self.warplint("--format=json", "--strict", *options, status=None)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return json.loads(done.stdout)

    def assert_same(self):
        live, full = self.report(), self.report("--instantiate-all")
        self.assertTrue(live["findings"])
        for part in ("findings", "kernels", "sites"):
            self.assertEqual(live[part], full[part])

    def test_choices_on_template_arguments(self):
        pairs = itertools.permutations(["skip<N>(v)", "narrow<N>(v)", "whole<N>(v)"], 2)
        for number, (choice, calls) in enumerate(itertools.product(CHOICES, pairs)):
            self.write(
                f"k{number}.cu",
                f"{HELPERS}template <int N> __global__ void k(int *out) {{\n"
                f"  int v = threadIdx.x;\n  {choice.format(*calls)}\n  *out = v;\n}}\n"
                "void run(int *out) { k<2><<<1, 32>>>(out); k<7><<<1, 32>>>(out); }\n",
            )
        self.assert_same()

    def test_names_that_are_hard_to_see(self):
        parts = re.split(
            r"^#--- (\S+)\n", (TESTS / "Driver/instantiation.test").read_text(), flags=re.M
        )
        sources = dict(zip(parts[1::2], parts[2::2], strict=True))
        for name in ("live.cu", "unnamed.cu", "unused.cu"):
            self.write(name, sources[name])
        self.assert_same()

    def test_the_switch_works_with_a_warm_cache(self):
        self.write(
            "dead.cu",
            "template <int N> __device__ void f() { static_assert(N > 0); __syncwarp(); }\n"
            "template <int N> __global__ void k() { if (N > 0) f<N>(); }\n"
            "void run() { k<1><<<1, 32>>>(); k<0><<<1, 32>>>(); }\n",
        )
        failed = "static assertion failed"
        self.assertNotIn(failed, self.warplint("--stats").stderr)
        self.assertIn(failed, self.warplint("--stats", "--instantiate-all", status=None).stderr)


unittest.main()
