# RUN: %python %s
"""--quick passes over like files and instantiations, reaches every arm, and counts the rest."""

import itertools
import json
import unittest

from scratch_project import ProjectTest

HEADER = """\
template <int Width, bool First, bool Second> __global__ void tile(int *out) {
  __syncthreads();
  if constexpr (FAULTY)
    if (threadIdx.x < 7)
      __syncwarp();
  out[threadIdx.x] = Width;
}
template <int Width, bool First, bool Second> void run(int *out) {
  tile<Width, First, Second><<<1, 64>>>(out);
}
"""


def instances(widths):
    for width, first, second in itertools.product(widths, *[("false", "true")] * 2):
        yield f"template void run<{width}, {first}, {second}>(int *);\n"


class Quick(ProjectTest):
    def summary(self, *arguments, status=1):
        done = self.warplint("--format=json", *arguments, status=status)
        self.messages = done.stderr
        return json.loads(done.stdout)["summary"]

    def test_one_instantiation_for_each_arm(self):
        header = HEADER.replace("FAULTY", "Width == 1 && First && !Second")
        self.write("a.cu", header + "".join(instances(range(2))))
        quick = self.summary("--quick")
        self.assertEqual(quick["passedOver"], {"files": 0, "instantiations": 6})
        self.assertIn("--quick passed over 0 files and 6 instantiations", self.messages)
        self.assertEqual(quick["sites"]["cleared"], 0)
        # The cache does not answer a whole run with a quick one.
        whole = self.summary()
        self.assertEqual(whole["passedOver"], {"files": 0, "instantiations": 0})
        self.assertEqual((whole["findings"], whole["sites"]["cleared"]), (1, 1))

    def test_every_pair_of_many_arguments(self):
        header = HEADER.replace("FAULTY", "Width == 29 && Second")
        self.write("a.cu", header + "".join(instances(range(32))))
        quick = self.summary("--quick")
        self.assertEqual(quick["passedOver"]["instantiations"], 126)
        self.assertNotIn("partial", self.messages)

    def test_launchers_with_many_instantiations(self):
        calls = "".join(
            f"  run<{', '.join(flags)}>(out);\n"
            for flags in itertools.product(("false", "true"), repeat=6)
        )
        self.write(
            "a.cu",
            """\
__global__ void plain(int *out) { __syncthreads(); }
template <int Tag> __global__ void tile(int *out) {
  if (threadIdx.x < 7)
    __syncwarp();
}
template <bool A, bool B, bool C, bool D, bool E, bool F> void run(int *out) {
  plain<<<1, 64>>>(out);
  if constexpr (B && !F)
    tile<A><<<1, 64>>>(out);
}
void all(int *out) {
"""
            + calls
            + "}\n",
        )
        quick = self.summary("--quick")
        self.assertGreater(quick["passedOver"]["instantiations"], 50)
        self.assertEqual((quick["findings"], quick["sites"]["cleared"]), (1, 0))
        self.assertNotIn("partial", self.messages)

    def test_launcher_that_is_passed_over_may_hold_a_check(self):
        cases = "".join(
            f"  case {number}: run<{', '.join(flags)}>(n); break;\n"
            for number, flags in enumerate(itertools.product(("false", "true"), repeat=5))
        )
        self.write(
            "a.cu",
            """\
__global__ void first() {}
__global__ void second(int n) {
  if (threadIdx.x < n)
    __syncwarp();
}
template <bool A, bool B, bool C, bool D, bool E> void run(int n) {
  if (n % 32)
    throw 1;
  first<<<1, 64>>>();
}
void all(int which, int n) {
  switch (which) {
"""
            + cases
            + "  default: return;\n  }\n  second<<<1, 64>>>(n);\n}\n",
        )
        self.assertGreater(self.summary("--quick", status=0)["passedOver"]["instantiations"], 0)

    def write_siblings(self):
        self.write("tile.cuh", HEADER.replace("FAULTY", "Width == 2"))
        for number, line in enumerate(instances(range(4))):
            self.write(f"instances/{number:02}.cu", '#include "../tile.cuh"\n' + line)

    def test_sibling_files(self):
        self.write_siblings()
        quick = self.summary("--quick", "--affected", "tile.cuh")
        self.assertEqual((quick["files"]["whole"], quick["passedOver"]["files"]), (4, 12))
        self.assertEqual(quick["sites"]["cleared"], 0)
        self.assertNotRegex(self.warplint("--quick", "--stats", status=1).stderr, r"line .*cleared")
        for index in (1, 2):
            shard = (f"--shard={index}/2", f"--output={index}.json", "--format=json")
            self.warplint("--quick", *shard, status=None)
        self.assertEqual(self.summary("--merge", "1.json", "2.json"), self.summary("--quick"))

    def test_bundle_of_instances_is_checked_part_by_part(self):
        self.write_siblings()
        self.write("instances/all.cu", "".join(f'#include "{at:02}.cu"\n' for at in range(16)))
        self.write("tile.cuh", "#pragma once\n" + self.read("tile.cuh"))
        self.assertEqual(self.summary()["files"]["whole"], 16)
        # Only the siblings have the fault.
        self.assertEqual(self.summary("instances/00.cu", status=0)["files"]["whole"], 1)


unittest.main()
