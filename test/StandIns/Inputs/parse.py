"""Parses files with plain Clang and the flags that share/warplint/README.md gives."""

import argparse
import re
import subprocess
import sys
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[3] / "share/warplint/include"
FLAGS = [
    "-x",
    "cuda",
    "--cuda-device-only",
    "-nocudainc",
    "-nocudalib",
    "-fgpu-rdc",
    "-Wno-everything",
    "-Xclang",
    "-fcuda-allow-variadic-functions",
    "-fsyntax-only",
]


def read_aliases():
    lines = (INCLUDE / "aliases.txt").read_text().splitlines()
    rows = [line.split() for line in lines if line and not line.startswith("#")]
    aliases = dict(rows)
    assert len(aliases) == len(rows), "a name is listed twice"
    for target in aliases.values():
        assert (INCLUDE / target).is_file(), f"{target} does not exist"
    return aliases


def write_forwarding_headers(folder, sources):
    """Does on disk what the command does in memory."""
    aliases = read_aliases()
    prefixes = sorted((name for name in aliases if name.endswith("*")), key=len, reverse=True)
    included = {
        name for path in sources for name in re.findall("#include <(.*)>", path.read_text())
    }
    for name in included | (aliases.keys() - prefixes):
        matches = [name] if name in aliases else [p for p in prefixes if name.startswith(p[:-1])]
        if matches:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(f'#include "{INCLUDE / aliases[matches[0]]}"\n')


def as_source(path, folder):
    """A header is parsed through a file that includes it, or `#pragma once` has no effect."""
    if path.suffix == ".cu":
        return path
    source = folder / f"{path.name}.cu"
    source.write_text(f'#include "{path.resolve()}"\n')
    return source


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scratch", type=Path, required=True)
    parser.add_argument("--toolkit", type=Path)
    parser.add_argument("--arch", default="sm_80")
    parser.add_argument("--std", default="17")
    parser.add_argument("sources", type=Path, nargs="+")
    options = parser.parse_args()

    write_forwarding_headers(options.scratch, options.sources)
    command = ["clang", *FLAGS, f"--cuda-path={INCLUDE}"]
    command += [f"--cuda-gpu-arch={options.arch}", f"-std=gnu++{options.std}"]
    if options.toolkit:
        headers = options.toolkit / "include"
        command += [
            f"-isystem{folder}" for folder in (INCLUDE / "toolkit", headers, headers / "cccl")
        ]
        command += [f"-idirafter{options.scratch}", "-Xclang", "-target-sdk-version=12.0"]
        command += ["-include", "__clang_cuda_runtime_wrapper.h", "-include", "warplint_toolkit.h"]
    else:
        command += [f"-isystem{INCLUDE / folder}" for folder in ("cuda", "torch", "std")]
        command += [f"-isystem{options.scratch}", "-nostdinc", "-include", "warplint_prelude.h"]
    sources = [as_source(path, options.scratch) for path in options.sources]
    return subprocess.run([*command, *sources], check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
