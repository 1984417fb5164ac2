# REQUIRES: toolkit
# RUN: %python %s %build
"""`cmake --install`, and the lint target that the installed package gives a CUDA project."""

import os
import sys
import unittest

from scratch_project import FAULTY, FIXED, ProjectTest, documented

BUILD = sys.argv.pop()


class LintTarget(ProjectTest):
    def test_installed_package(self):
        prefix = self.outside / "prefix"
        self.run_command("cmake", "--install", BUILD, "--prefix", prefix)
        path = [str(prefix / "bin"), "/usr/local/cuda/bin", self.environment["PATH"]]
        self.environment["PATH"] = os.pathsep.join(path)

        self.write_kernel(FAULTY)
        self.write("src/unbuilt.cu", FAULTY)
        self.write("src/second.cu", f"#if FROM_BUILD == 7\n{FAULTY}#endif\n")
        self.write("src/third.cpp", FAULTY)
        self.write(
            "src/CMakeLists.txt",
            "add_library(kernels norm.cu third.cpp $<$<BOOL:1>:second.cu>)\n"
            "set_source_files_properties(third.cpp PROPERTIES LANGUAGE CUDA)\n"
            "target_include_directories(kernels PRIVATE ../include)\n"
            "target_compile_definitions(kernels PRIVATE FROM_BUILD=7)\n",
        )
        self.write(
            "CMakeLists.txt",
            "cmake_minimum_required(VERSION 3.20)\nproject(example CUDA)\nadd_subdirectory(src)\n"
            + documented("ci.md", "cmake", "find_package"),
        )
        build = self.outside / "build"
        self.run_command("cmake", "-S.", "-B", build, "-GNinja", "-DCMAKE_CUDA_ARCHITECTURES=80")

        lint = "cmake", "--build", build, "--target", "lint"
        warned = [
            line.split(":")[0]
            for line in self.run_command(*lint, status=1).stdout.splitlines()
            if ": warning: " in line
        ]
        self.assertEqual(warned, ["src/norm.cu", "src/second.cu", "src/third.cpp"])
        for name in "norm.cu", "second.cu", "third.cpp":
            self.write(f"src/{name}", FIXED)
        self.run_command(*lint)


unittest.main()
