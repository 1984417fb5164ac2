"""The commands that warplint is compared with."""

from __future__ import annotations

import os
from pathlib import Path


class Rivals:
    def __init__(self, clang_tidy: str, nvcc: Path, build: Path, flags: list[str]) -> None:
        self.tidy_program = clang_tidy
        self.nvcc_program = nvcc
        self.build = build
        self.flags = flags

    def clang_tidy(self, file: Path) -> list[str]:
        """Stock clang-tidy with the plugin, for one architecture, with the toolkit's headers."""
        toolkit = self.nvcc_program.resolve().parent.parent
        shims = self.build / "share/warplint/include/toolkit"
        return [
            self.tidy_program,
            f"--load={self.build / 'lib/warplint.so'}",
            "--config={Checks: '-*,cuda-*', HeaderFilterRegex: '.*'}",
            str(file),
            "--",
            *["-x", "cuda", "--cuda-device-only", "--cuda-gpu-arch=sm_80", "-fgpu-rdc"],
            *["-std=gnu++17", "-Wno-everything", "-Xclang", "-fcuda-allow-variadic-functions"],
            f"--cuda-path={toolkit}",
            *["-isystem", str(shims), "-isystem", str(toolkit / "include/cccl")],
            *["-include", "warplint_toolkit.h"],
            *self.flags,
        ]

    def nvcc(self, file: Path) -> list[str]:
        options = ["-std=c++17", "-arch=sm_80", "--extended-lambda", "--expt-relaxed-constexpr"]
        return [str(self.nvcc_program), *options, *self.flags, "-c", str(file), "-o", os.devnull]
