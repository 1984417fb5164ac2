"""Changes random programs in ways that keep their faults.

warplint may lose sight of a fault after such a change, but it must then say so:
a witnessed site never becomes cleared or exercised.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from compare import CUDA_HEAD, HERE
from generate import TRACED, block, generate
from launchers import WRAPPERS, called_directly

HEAD = "#include <pybind11/pybind11.h>\n" + CUDA_HEAD


def program(kernel, wrap=called_directly, before=(), after=()):
    launch = f"{kernel.name}<<<{kernel.grid}, {kernel.block}>>>(out, n);"
    helpers, lines = wrap(f"{kernel.name}_start", [launch])
    body = [f"unsigned n = {kernel.argument};", *before, *lines]
    launcher = block(f"void launch_{kernel.name}(value_t *out)", body)
    return "\n".join([TRACED.sub("", kernel.marked), *helpers, *launcher, *after, ""])


def in_destructor(kernel):
    def wrap(name, lines):
        members = ["value_t *out;", "unsigned n;", *block(f"~{name}()", lines)]
        return block(f"struct {name}", members, "};"), [f"{name} job{{out, n}};"]

    return program(kernel, wrap)


def renamed(kernel):
    names = {"x": "width", "y": "flag", "v": "mask_bits", "n": "threads", "out": "check"}
    text = re.sub(r"(?<![.\w])(x|y|v|n|out)\b", lambda found: names[found[0]], program(kernel))
    return text.replace(kernel.name, f"test_{kernel.name}")


def bound(kernel):
    name = kernel.name
    binding = f'void bind_{name}(pybind11::module_ &m) {{ m.def("run", &launch_{name}); }}'
    return program(kernel, after=[binding])


def with_error_in_launcher(kernel):
    return program(kernel, before=["absent::Timer timer;", 'absent_log("start");'])


def with_error_in_template(kernel):
    def wrap(name, lines):
        head = f"template <class Size> void {name}(value_t *out, Size n)"
        return block(head, ["Size().log();", *lines]), [f"{name}(out, n);"]

    return program(kernel, wrap)


def with_error_elsewhere(kernel):
    return program(kernel, after=[f"absent_t other_{kernel.name}() {{ return absent(); }}"])


CHANGES = {wrap.__name__: lambda kernel, wrap=wrap: program(kernel, wrap) for wrap in WRAPPERS[1:]}
CHANGES |= {
    change.__name__: change
    for change in (
        in_destructor,
        renamed,
        bound,
        with_error_in_launcher,
        with_error_in_template,
        with_error_elsewhere,
    )
}


def verdicts(warplint, path, kernels, write):
    """The verdicts by kernel and site, for the programs that `write` gives."""
    texts = [write(kernel) for kernel in kernels]
    path.write_text(HEAD + "".join(texts))
    command = [warplint, "--format=json", path]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if not result.stdout:
        sys.exit(f"warplint failed on {path}:\n{result.stderr}")
    sites = json.loads(result.stdout)["sites"]
    by_line = {site["location"]["line"]: site["verdict"] for site in sites}
    found, start = {}, HEAD.count("\n") + 1
    for kernel, text in zip(kernels, texts, strict=True):
        for site, line in kernel.site_lines().items():
            found[kernel.name, site] = by_line.get(start + line, "not listed")
        start += text.count("\n")
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200, help="how many kernels")
    parser.add_argument("--first", type=int, default=0, help="the number of the first kernel")
    parser.add_argument("--warplint", default=HERE.parents[1] / "build/bin/warplint")
    parser.add_argument("--scratch", type=Path, help="where the programs are left")
    options = parser.parse_args()
    scratch = options.scratch or Path(tempfile.mkdtemp(prefix="warplint-metamorphic-"))
    scratch.mkdir(parents=True, exist_ok=True)

    kernels = [generate(options.first + number) for number in range(options.count)]
    original = verdicts(options.warplint, scratch / "original.cu", kernels, program)
    witnessed = [site for site, verdict in original.items() if verdict == "witnessed"]
    kernels = [kernel for kernel in kernels if kernel.name in dict(witnessed)]
    print(f"witnessed sites: {len(witnessed)}")
    hidden = 0
    for name, change in CHANGES.items():
        path = scratch / f"{name}.cu"
        changed = verdicts(options.warplint, path, kernels, change)
        for site in witnessed:
            if changed[site] not in ("witnessed", "unconfirmed"):
                hidden += 1
                print(f"{path}: site {site[1]} of {site[0]} is {changed[site]}")
        print(f"{name}: {sum(changed[site] == 'witnessed' for site in witnessed)} still witnessed")
    print(f"passed for safe: {hidden}")
    return bool(hidden)


if __name__ == "__main__":
    sys.exit(main())
