"""Holds warplint's executor to the answers in recorded.txt, through the command alone.

Each recorded row becomes a line that makes the call, and then a `__syncwarp`
whose mask is empty, a plain fault, in any lane that gets another result. That
site is "exercised" only if the executor computed every result and agreed.
"""

import argparse
import json
import subprocess
from collections import Counter
from pathlib import Path
from typing import NamedTuple

LINES_A_KERNEL = 10


class Row(NamedTuple):
    call: str
    mask: int
    a: int
    b: int
    results: dict  # by lane, for the lanes whose result is defined


def read_rows():
    for line in Path(__file__).with_name("recorded.txt").read_text().splitlines():
        if line.startswith("call "):
            call = line.removeprefix("call ")
        elif not line.startswith("#"):
            mask, a, b, *runs = line.replace(":", "").split()
            words = []
            for word, _, count in (run.partition("*") for run in runs):
                words += [word] * int(count or 1)
            assert len(words) == 32, line
            results = {lane: int(word, 16) for lane, word in enumerate(words) if word != "."}
            if results:
                yield Row(call, int(mask, 16), int(a), int(b), results)


def check(row):
    lanes_by_result = Counter()
    for lane, result in row.results.items():
        lanes_by_result[result] |= 1 << lane
    recorded = " | ".join(
        f"({lanes:#x}u >> lane & 1) * {result:#x}u" for result, lanes in lanes_by_result.items()
    )
    # The test of the lane comes first, so that an undefined result is not used.
    wrong = f"({sum(lanes_by_result.values()):#x}u & self) && result != ({recorded})"
    return (
        f"  if ({row.mask:#x}u & self) {{"
        f" unsigned mask = {row.mask:#x}u; int a = {row.a}, b = {row.b}, flag = 0;"
        f" unsigned result = {row.call}; __syncwarp({wrong} ? 0 : self); }}"
    )


def with_one_wrong_result(row):
    lane = max(row.results)
    return row._replace(results=row.results | {lane: row.results[lane] ^ 1})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="the CUDA file to write")
    parser.add_argument("--falsify", action="store_true", help="spoil a sample of the rows")
    options = parser.parse_args()

    rows, size = list(read_rows()), LINES_A_KERNEL
    assert rows, "nothing was recorded"
    if options.falsify:
        rows, size = [with_one_wrong_result(row) for row in rows[::7]], 1
    lines, row_by_line = [], {}
    for first in range(0, len(rows), size):
        lines += [f"__global__ void k{first}() {{"]
        lines += ["  int lane = threadIdx.x; unsigned self = 1u << lane;"]
        for row in rows[first : first + size]:
            lines.append(check(row))
            row_by_line[len(lines)] = row
        lines += ["}", f"void launch{first}() {{ k{first}<<<1, 32>>>(); }}"]
    options.source.write_text("\n".join(lines) + "\n")

    command = ["warplint", "--format=json", options.source]
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)
    verdicts = {
        site["location"]["line"]: site["verdict"]
        for site in report["sites"]
        if site["what"] == "__syncwarp"
    }
    expected = "witnessed" if options.falsify else "exercised"
    for line, row in row_by_line.items():
        if verdicts.get(line) != expected:
            print(f"{verdicts.get(line)}: {row.call}, mask {row.mask:#x}, a {row.a}, b {row.b}")
    agreed = sum(verdicts.get(line) == expected for line in row_by_line)
    print(f"{agreed} of {len(rows)} rows {expected}, {len(report['findings'])} warnings")


if __name__ == "__main__":
    main()
