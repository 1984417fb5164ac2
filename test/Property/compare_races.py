"""Holds warplint's races to those that a brute-force oracle finds in random kernels.

With --advice it also puts in the barriers that warplint advises, until it has
no more to say. The oracle must then find nothing either.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from generate_races import CUDA_HEAD, generate

HEAD_LINES = CUDA_HEAD.count("\n") + 1
BARRIER_ADVICE = re.compile(r"put '(__sync\w+\(\))' before this(?:, or exchange.*)?$")
MAX_ROUNDS = 12


def ask_oracle(kernels, options):
    """By kernel: the pairs of lines that race, and "diverges" for a barrier that some skip."""
    source = options.scratch / "oracle.cpp"
    bodies = "".join("#line 1\n" + "\n".join(kernel.lines) + "\n" for kernel in kernels)
    launches = "\n".join(kernel.cpu_launch() for kernel in kernels)
    source.write_text(
        f'#include "RaceOracle.h"\n{bodies}'
        f"const oracle::Array data{{false}}, out{{false}};\nint main() {{\n{launches}\n}}\n"
    )
    program = source.with_suffix("")
    include = f"-I{Path(__file__).parent}"
    subprocess.run(
        [options.compiler, "-std=c++17", "-w", include, source, "-o", program], check=True
    )
    printed = subprocess.run([program], capture_output=True, text=True, check=True).stdout
    return {name: set(pairs) for name, *pairs in map(str.split, printed.splitlines())}


def ask_warplint(kernels, options):
    """By kernel: the findings, and the lines of the sites that are not cleared."""
    paths = [options.scratch / f"{kernel.name}.cu" for kernel in kernels]
    for kernel, path in zip(kernels, paths, strict=True):
        path.write_text(kernel.for_cuda())
    command = [options.warplint, "--format", "json", *paths]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(done.stderr)
    report = json.loads(done.stdout)
    findings, suspects = defaultdict(list), defaultdict(set)
    for finding in report["findings"]:
        findings[Path(finding["location"]["file"]).stem].append(finding)
    for site in report["sites"]:
        if site["verdict"] != "cleared":
            suspects[Path(site["location"]["file"]).stem].add(line_of(site))
    return findings, suspects


def line_of(part):
    return part["location"]["line"] - HEAD_LINES


def pair_of(finding):
    return ",".join(map(str, sorted([line_of(finding), line_of(finding["notes"][0])])))


def report(title, names, options):
    print(f"{title}: {len(names)}")
    for name in names:
        print(f"  {options.scratch / name}.cu")


def compare(kernels, options):
    races = ask_oracle(kernels, options)
    findings, suspects = ask_warplint(kernels, options)
    faulty = [name for name, pairs in races.items() if pairs]
    false = [name for name in races if {pair_of(each) for each in findings[name]} - races[name]]
    cleared = [
        name
        for name in faulty
        if {int(line) for pair in races[name] for line in pair.split(",")} - suspects[name]
    ]
    missed = [name for name in faulty if not findings[name]]
    print(f"kernels: {len(races) - len(faulty)} correct, {len(faulty)} faulty")
    report("with a false warning", false, options)
    report("with a racy access cleared", cleared, options)
    report("with no warning of their races", missed, options)
    return not false and not cleared and len(missed) <= 0.02 * len(faulty)


def advised_barriers(findings):
    """By line, or None if some warning asks for more than a barrier at a given place."""
    barriers = {}
    for finding in findings:
        advice = [(note, BARRIER_ADVICE.search(note["message"])) for note in finding["notes"]]
        places = {line_of(note): match[1] for note, match in advice if match}
        if not places:
            return None
        barriers |= places
    return barriers


def follow_advice(kernels, options):
    cured, changed = [], set()
    for _ in range(MAX_ROUNDS):
        if not kernels:
            break
        findings, _ = ask_warplint(kernels, options)
        cured += [each for each in kernels if each.name in changed and not findings[each.name]]
        kernels = [each for each in kernels if advised_barriers(findings[each.name])]
        for kernel in kernels:
            changed.add(kernel.name)
            barriers = advised_barriers(findings[kernel.name])
            for line in sorted(barriers, reverse=True):
                kernel.lines.insert(line - 1, f"{barriers[line]};")
    still_faulty = [name for name, pairs in ask_oracle(cured, options).items() if pairs]
    print(f"kernels that barriers silenced: {len(cured)}")
    report("still faulty", still_faulty, options)
    report("still given the same advice", [kernel.name for kernel in kernels], options)
    return not still_faulty and not kernels


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--advice", action="store_true")
    parser.add_argument("--warplint", default=Path(__file__).parents[2] / "build/bin/warplint")
    parser.add_argument("--compiler", default="clang++-22")
    parser.add_argument("--scratch", type=Path)
    options = parser.parse_args()
    options.scratch = options.scratch or Path(tempfile.mkdtemp())
    options.scratch.mkdir(parents=True, exist_ok=True)
    kernels = [generate(options.first + number) for number in range(options.count)]
    return 0 if (follow_advice if options.advice else compare)(kernels, options) else 1


if __name__ == "__main__":
    sys.exit(main())
