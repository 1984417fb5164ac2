"""Compares warplint's verdicts on random kernels with those of a run on the CPU."""

import argparse
import itertools
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from generate import COMMON, generate
from launchers import CPU_HEAD, HOST_COMMON, generate_with_launcher

HERE = Path(__file__).resolve().parent
CHECKS = ["cuda-divergent-sync", "cuda-divergent-barrier", "cuda-inactive-source-lane"]
CUDA_HEAD = "#include <cassert>\ntypedef unsigned value_t;\n" + COMMON + HOST_COMMON
KERNELS_A_FILE = 100
SHARE_TO_FIND = 0.98
# Here the search must also find the size and the data.
SHARE_TO_FIND_BEHIND_LAUNCHERS = 0.9


class Oracle:
    def __init__(self, compiler, scratch):
        self.command = [compiler, "-std=c++17", "-w", f"-I{HERE}"]
        self.scratch = scratch
        self.runtime = scratch / "Oracle.o"
        source = HERE / "Oracle.cpp"
        subprocess.run([*self.command, "-O1", "-c", source, "-o", self.runtime], check=True)

    def judge(self, kernels):
        source, program = self.scratch / "kernels.cpp", self.scratch / "kernels"
        definitions = "".join(kernel.for_cpu() for kernel in kernels)
        launches = "\n".join(f'{kernel.cpu_launch()} puts("");' for kernel in kernels)
        head = f'#include "Oracle.h"\n{CPU_HEAD}{COMMON}{HOST_COMMON}'
        source.write_text(f"{head}{definitions}int main() {{\n{launches}\n}}\n")
        subprocess.run([*self.command, source, self.runtime, "-o", program], check=True)
        output = subprocess.run([program], check=True, stdout=subprocess.PIPE, text=True).stdout
        return [combined(runs.splitlines()) for runs in output.split("\n\n")[:-1]]


def combined(lines):
    """One answer from those for each of a kernel's inputs."""
    runs = [json.loads(line) for line in lines]
    answer = {check: sorted({site for run in runs for site in run[check]}) for check in CHECKS}
    return answer | {flag: any(run[flag] for run in runs) for flag in ("partial", "undecided")}


def decided_kernels(oracle, make, first, batch, tally):
    """Yields kernels with their answers, passing over those that the rules leave open."""
    for start in itertools.count(first, batch):
        kernels = [make(number) for number in range(start, start + batch)]
        for kernel, answer in zip(kernels, oracle.judge(kernels), strict=True):
            if answer["undecided"]:
                tally["undecided"] += 1
            else:
                yield kernel, answer


def run_warplint(program, source):
    """Returns the warnings as (line, check), and the verdicts on each line."""
    # These kernels take no care of their output.
    command = [program, "--format=json", "--checks=-cuda-global-race", source]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode not in (0, 1):
        sys.exit(f"warplint failed on {source}:\n{result.stderr}")
    report = json.loads(result.stdout)
    warnings = [(found["location"]["line"], found["check"]) for found in report["findings"]]
    return warnings, {site["location"]["line"]: site["verdict"] for site in report["sites"]}


def disagreements(answer, checks_warned, verdicts):
    """Yields (kind, explanation) for one kernel. `verdicts` is keyed by site."""
    faults = {site: check for check in CHECKS for site in answer[check]}
    expected = {check for check in CHECKS if answer[check]}
    for site, check in faults.items():
        if verdicts[site] in ("cleared", None):
            yield "cleared", f"site {site} breaks {check}, but is {verdicts[site] or 'not listed'}"
    if not faults and checks_warned:
        yield "false", f"the kernel is correct, but has {', '.join(sorted(checks_warned))}"
    elif not answer["partial"]:
        for site, verdict in verdicts.items():
            if verdict == "witnessed" and site not in faults:
                yield "false", f"site {site} is correct, but is witnessed"
    # Past a fault that decides branches, any check may be the first to notice.
    if faults and not checks_warned & (set(CHECKS) if answer["partial"] else expected):
        yield "missed", f"no warning for {', '.join(sorted(expected))} at sites {sorted(faults)}"


def write_reproducer(path, kernel, explanations):
    lines = kernel.for_cuda().split("\n")
    for site, number in kernel.site_lines().items():
        lines[number] += f" // site {site}"
    path.write_text("".join(f"// {text}\n" for text in explanations) + CUDA_HEAD + "\n".join(lines))


def compare(cases, program, scratch, tally):
    source = scratch / "kernels.cu"
    source.write_text(CUDA_HEAD + "".join(kernel.for_cuda() for kernel, _ in cases))
    warnings, verdict_by_line = run_warplint(program, source)
    end = CUDA_HEAD.count("\n") + 1
    for kernel, answer in cases:
        start, end = end, end + kernel.for_cuda().count("\n")
        verdicts = {s: verdict_by_line.get(start + n) for s, n in kernel.site_lines().items()}
        warned = {check for line, check in warnings if start <= line < end}
        found = list(disagreements(answer, warned, verdicts))
        tally["faulty" if any(answer[check] for check in CHECKS) else "correct"] += 1
        tally.update({kind for kind, _ in found})
        if found:
            path = scratch / f"{kernel.name}.cu"
            write_reproducer(path, kernel, [text for _, text in found])
            print(f"{path}: {found[0][0]}: {found[0][1]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000, help="how many kernels")
    parser.add_argument("--first", type=int, default=0, help="the number of the first kernel")
    parser.add_argument(
        "--launchers", action="store_true", help="with free sizes, preconditions and loaded data"
    )
    parser.add_argument("--warplint", default=HERE.parents[1] / "build/bin/warplint")
    parser.add_argument("--compiler", default="c++")
    parser.add_argument("--scratch", type=Path, help="where reproducers are left")
    options = parser.parse_args()
    scratch = options.scratch or Path(tempfile.mkdtemp(prefix="warplint-property-"))
    scratch.mkdir(parents=True, exist_ok=True)

    tally = Counter()
    batch = min(options.count, KERNELS_A_FILE)
    make = generate_with_launcher if options.launchers else generate
    supply = decided_kernels(Oracle(options.compiler, scratch), make, options.first, batch, tally)
    wanted = itertools.islice(supply, options.count)
    while cases := list(itertools.islice(wanted, batch)):
        compare(cases, options.warplint, scratch, tally)

    found = tally["faulty"] - tally["missed"]
    print(f"kernels: {tally['correct']} correct, {tally['faulty']} faulty")
    print(f"passed over as undecided: {tally['undecided']}")
    print(f"with a false warning: {tally['false']}")
    print(f"with a faulty site cleared: {tally['cleared']}")
    print(f"faults found: {found} of {tally['faulty']} ({found / max(tally['faulty'], 1):.1%})")
    share = SHARE_TO_FIND_BEHIND_LAUNCHERS if options.launchers else SHARE_TO_FIND
    return bool(tally["false"] or tally["cleared"] or found < share * tally["faulty"])


if __name__ == "__main__":
    sys.exit(main())
