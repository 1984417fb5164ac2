"""Times warplint against stock clang-tidy and nvcc on the .cu files of a folder."""

from __future__ import annotations

import argparse
import json
import os
import random
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from measure import Cost, measure, measure_all
from rivals import Rivals


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/dev bench", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sample", type=int, metavar="N", help="take N files at random")
    parser.add_argument("--seed", type=int, default=1, help="for the sample")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count() or 1)
    parser.add_argument(
        "--flag",
        action="append",
        default=[],
        help="a flag that clang-tidy and nvcc need, as in --flag=-Iinclude; warplint gets none",
    )
    parser.add_argument("--no-nvcc", action="store_true", help="leave nvcc out")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--clang-tidy", required=True, help=argparse.SUPPRESS)
    return parser.parse_args()


class Warplint:
    def __init__(self, program: Path, scratch: Path, jobs: int) -> None:
        self.command = [str(program), f"-j{jobs}", f"--cache-dir={scratch / 'cache'}"]
        self.report = scratch / "report.json"

    def run(self, files: list[Path], *options: str) -> tuple[Cost, object]:
        """The cost of one run, and its report."""
        output = ["--format=json", f"--output={self.report}"]
        cost = measure([*self.command, *options, *output, *map(str, files)])
        return cost, json.loads(self.report.read_text())

    def after_edit(self, file: Path) -> Cost:
        """The cost of a file that has changed. It is passed on standard input, not touched."""
        command = [*self.command, f"--stdin-filename={file}"]
        return measure(command, text=file.read_bytes() + b"\n// edited\n")


def print_row(name: str, cost: Cost, stock: Cost | None = None) -> None:
    ratio = f"{stock.wall / cost.wall:.1f} | {stock.cpu / cost.cpu:.1f}" if stock else " | "
    print(f"| {name} | {cost.wall:.2f} | {cost.cpu:.2f} | {cost.megabytes:.0f} | {ratio} |")


def compare_edits(warplint: Warplint, rivals: Rivals, files: list[Path], jobs: int) -> None:
    costs = measure_all([rivals.nvcc(file) for file in files], jobs)
    pairs = [
        (warplint.after_edit(file).cpu, cost.cpu)
        for file, cost in zip(files, costs, strict=True)
        if cost.status == 0
    ]
    if not pairs:
        print("nvcc compiles none of the files.")
        return
    ours, theirs = zip(*pairs, strict=True)
    print(
        f"One edited file, CPU time, median of the {len(pairs)} that nvcc compiles: "
        f"warplint {statistics.median(ours):.2f} s, nvcc -c {statistics.median(theirs):.2f} s; "
        f"the highest ratio is {max(a / b for a, b in pairs):.2f}."
    )


def main() -> int:
    arguments = parse_arguments()
    files = sorted(arguments.folder.resolve().rglob("*.cu"))
    if arguments.sample and arguments.sample < len(files):
        files = sorted(random.Random(arguments.seed).sample(files, arguments.sample))
    nvcc = shutil.which("nvcc")
    if not files or not nvcc:
        sys.exit(f"bench: needs nvcc on the PATH, and .cu files in {arguments.folder}")

    with tempfile.TemporaryDirectory() as scratch:
        rivals = Rivals(arguments.clang_tidy, Path(nvcc), arguments.build, arguments.flag)
        # A failed parse stops early, so only the files that clang-tidy parses are compared.
        costs = measure_all([rivals.clang_tidy(file) for file in files], arguments.jobs)
        parsed = {file: cost for file, cost in zip(files, costs, strict=True) if cost.status == 0}
        print(f"clang-tidy parses {len(parsed)} of {len(files)} files.\n")
        if not parsed:
            return 2
        files = list(parsed)
        stock = Cost.of_parallel(list(parsed.values()), arguments.jobs)

        warplint = Warplint(arguments.build / "bin/warplint", Path(scratch), arguments.jobs)
        cold, cold_report = warplint.run(files)
        warm, warm_report = warplint.run(files)
        print("| run | wall s | CPU s | peak MB | times faster, wall | times faster, CPU |")
        print("| --- | ---: | ---: | ---: | ---: | ---: |")
        print_row("clang-tidy --load", stock)
        print_row("warplint, cold", cold, stock)
        print_row("warplint, warm", warm, stock)
        print()
        if not arguments.no_nvcc:
            compare_edits(warplint, rivals, files, arguments.jobs)

    if cold_report != warm_report:
        print("The cold and warm reports differ.")
        return 1
    print("The cold and warm reports are identical.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
