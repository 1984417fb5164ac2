# RUN: %python %s
"""However a settings file is saved, it has the effect of the plain one."""

import json
import unittest

from scratch_project import ProjectTest

# It has a fault unless the settings define the macro.
KERNEL = """\
#ifndef LANES
#define LANES 7
#endif
__global__ void k() { if (threadIdx.x < LANES) __syncwarp(); }
"""


class Encodings(ProjectTest):
    def assert_read(self, name, text, *options):
        self.write("k.cu", KERNEL)
        self.warplint("k.cu", status=1)
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            with self.subTest(encoding):
                self.write(name, text.replace("\n", "\r\n").encode(encoding))
                self.warplint("k.cu", *options, status=0)

    def test_project_file(self):
        self.assert_read(".warplint.yaml", "Flags: [-DLANES=32]\n")

    def test_clang_tidy(self):
        self.assert_read(".clang-tidy", "ExtraArgs: [-DLANES=32]\n")

    def test_compile_database(self):
        entry = {"directory": str(self.root), "file": "k.cu", "command": "nvcc -DLANES=32 k.cu"}
        self.assert_read("compile_commands.json", json.dumps([entry], indent=1))

    def test_response_file(self):
        self.assert_read("flags.rsp", "-DLANES=32\n", "--", "@flags.rsp")


unittest.main()
