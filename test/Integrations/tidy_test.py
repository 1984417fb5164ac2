# RUN: %python %s
"""warplint-tidy under run-clang-tidy."""

import json
import unittest

from scratch_project import FAULTY, FIXED, ProjectTest

NVCC = (
    "ccache /opt/cuda/bin/nvcc -forward-unknown-to-host-compiler --options-file flags.rsp"
    " -isystem=/opt/other -gencode arch=compute_80,code=sm_80 -Xcompiler=-fPIC,-Wall"
    " --expt-relaxed-constexpr -O3 -DNDEBUG -x cu -c ../src/norm.cu -o norm.o"
)


class Tidy(ProjectTest):
    def tidy(self, kernel, command=NVCC):
        self.write_kernel(f"#if FROM_BUILD == 7\n{kernel}#endif\n")
        self.write("src/host.cpp", "int *nothing = 0;\nstatic_assert(ONE == 1);\n")
        self.write("out/flags.rsp", "-I../include -DFROM_BUILD=7\n")
        commands = {"norm.cu": command, "host.cpp": "c++ -DONE=1 -c ../src/host.cpp"}
        database = [
            {"directory": str(self.root / "out"), "file": f"../src/{name}", "command": line}
            for name, line in commands.items()
        ]
        self.write("out/compile_commands.json", json.dumps(database))
        checks = "-checks=-*,cuda-*,modernize-use-nullptr"
        binary = "-clang-tidy-binary=warplint-tidy"
        return self.run_command("run-clang-tidy", binary, "-p=out", checks, status=None)

    def test_nvcc_database(self):
        done = self.tidy(FAULTY)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertRegex(done.stdout, r"norm.cu:6:17: warning: .*\[cuda-divergent-sync\]")
        self.assertRegex(done.stdout, r"host.cpp:1:16: warning: .*\[modernize-use-nullptr\]")
        self.assertNotIn("[cuda-", self.tidy(FIXED).stdout)

    def test_clang_command_is_left_alone(self):
        done = self.tidy(FIXED, "clang++ --no-such-flag -c ../src/norm.cu")
        self.assertIn("--no-such-flag", done.stdout)

    def test_no_database(self):
        self.write_kernel(FAULTY)
        done = self.run_command("warplint-tidy", "--checks=-*,cuda-*", "src/norm.cu")
        self.assertIn("norm.cu:5:17: warning:", done.stdout)


unittest.main()
