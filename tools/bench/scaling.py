"""How warplint's cost grows with one file. No shuffle here can be cleared without the search."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from subject import Warplint

SITE = "  if (threadIdx.x < 32) v += __shfl_xor_sync(0xffffffff, v, 1);\n"
REPEATS = 3


def kernel(name: str, body: str) -> str:
    return (
        f"__global__ void {name}(int *data) {{\n"
        f"  int v = data[threadIdx.x];\n{body}  data[threadIdx.x] = v;\n}}\n"
    )


def launcher(names: list[str]) -> str:
    launches = "".join(f"  {name}<<<2, 64>>>(data);\n" for name in names)
    return f"void launch(int *data) {{\n{launches}}}\n"


def kernels(count: int) -> str:
    names = [f"kernel{n}" for n in range(count)]
    return "".join(kernel(name, SITE) for name in names) + launcher(names)


def sites(count: int) -> str:
    return kernel("only", SITE * count) + launcher(["only"])


def calls(depth: int) -> str:
    text = "__device__ int level0(int v) { return v; }\n"
    for n in range(depth):
        text += f"__device__ int level{n + 1}(int v) {{\n{SITE}  return level{n}(v);\n}}\n"
    return text + kernel("only", f"  v = level{depth}(v);\n") + launcher(["only"])


SHAPES: dict[str, tuple[Callable[[int], str], int]] = {
    "kernels": (kernels, 500),
    "sites in one kernel": (sites, 500),
    "calls deep": (calls, 50),
}


def measure_scaling(warplint: Warplint, scratch: Path) -> None:
    def least_cost(text: str) -> tuple[float, float]:
        file = scratch / "grown.cu"
        file.write_text(text)
        costs = [warplint.run([file], "--no-cache")[0] for _ in range(REPEATS)]
        return min(cost.cpu for cost in costs), min(cost.megabytes for cost in costs)

    print("| grown tenfold | CPU s | times | peak MB | times |")
    print("| --- | --- | ---: | --- | ---: |")
    for name, (generate, size) in SHAPES.items():
        time, memory = least_cost(generate(size))
        more_time, more_memory = least_cost(generate(10 * size))
        print(
            f"| {size:,} to {10 * size:,} {name} "
            f"| {time:.2f} to {more_time:.2f} | {more_time / time:.1f} "
            f"| {memory:.0f} to {more_memory:.0f} | {more_memory / memory:.1f} |"
        )
