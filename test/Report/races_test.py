# RUN: %python %s
"""A race's time line in SARIF, its fix, and what hides it."""

import json
import unittest

from scratch_project import ProjectTest

SOURCE = """\
__global__ void swap(int *out) {
  __shared__ int tile[128];
  tile[threadIdx.x] = threadIdx.x;
  __syncwarp();
  out[threadIdx.x] = tile[127 - threadIdx.x];@
}
void launch(int *out) { swap<<<1, 128>>>(out); }
"""


class Races(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("a.cu", SOURCE.replace("@", ""))

    def test_sarif_has_a_flow_for_each_thread(self):
        log = json.loads(self.warplint("--format=sarif", "a.cu", status=1).stdout)
        (result,) = log["runs"][0]["results"]
        steps = [
            [
                (
                    step["executionOrder"],
                    step["location"]["physicalLocation"]["region"]["startLine"],
                )
                for step in flow["locations"]
            ]
            for flow in result["codeFlows"][0]["threadFlows"]
        ]
        self.assertEqual([[line for _, line in flow] for flow in steps], [[3, 4], [4, 5]])
        self.assertLess(steps[0][0], steps[1][-1])

    def test_time_line_survives_a_merge(self):
        self.write("report.json", self.warplint("--format=json", "a.cu", status=1).stdout)
        merged = self.warplint("--merge", "report.json", "--format=json", status=1).stdout
        before, after = (
            json.loads(text)["findings"] for text in (self.read("report.json"), merged)
        )
        self.assertEqual(len(before[0]["timeline"]["steps"]), 4)
        self.assertEqual(after, before)

    def test_fix_adds_the_barrier(self):
        self.warplint("--fix", "a.cu")
        cured = SOURCE.replace("@", "").replace("  out[", "  __syncthreads();\n  out[")
        self.assertEqual(self.read("a.cu"), cured)
        self.warplint("a.cu")

    def test_no_fix_where_some_threads_do_not_come(self):
        guarded = SOURCE.replace("  tile[th", "  if (threadIdx.x < 96) {\n  tile[th")
        guarded = guarded.replace("@", "}")
        self.write("a.cu", guarded)
        self.assertIn("cuda-shared-race", self.warplint("--fix", "a.cu", status=1).stdout)
        self.assertEqual(self.read("a.cu"), guarded)

    def test_nolint_for_lockstep_hides_it(self):
        self.write("a.cu", SOURCE.replace("@", " // NOLINT(cuda-implicit-lockstep)"))
        self.warplint("a.cu")
        self.write("a.cu", SOURCE.replace("@", " // NOLINT(cuda-activemask)"))
        self.warplint("a.cu", status=1)


unittest.main()
