"""Holds warplint's verdicts on random pipelines to those of an exhaustive oracle."""

import argparse
import sys
import tempfile
from pathlib import Path

from compare_races import ask_warplint, report
from generate_pipelines import generate
from pipeline_oracle import Explorer


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--warplint", default=Path(__file__).parents[2] / "build/bin/warplint")
    parser.add_argument("--scratch", type=Path)
    options = parser.parse_args()
    options.scratch = options.scratch or Path(tempfile.mkdtemp())
    options.scratch.mkdir(parents=True, exist_ok=True)
    pipelines = [generate(options.first + number) for number in range(options.count)]
    faulty = [each.name for each in pipelines if Explorer(each).is_faulty()]
    findings, _ = ask_warplint(pipelines, options)
    false = [each.name for each in pipelines if findings[each.name] and each.name not in faulty]
    missed = [name for name in faulty if not findings[name]]
    print(f"kernels: {len(pipelines) - len(faulty)} correct, {len(faulty)} faulty")
    report("with a false warning", false, options)
    report("with no warning of their fault", missed, options)
    return 0 if not false and len(missed) <= 0.05 * len(faulty) else 1


if __name__ == "__main__":
    sys.exit(main())
