"""Writes random kernels that use shared and global memory.

No two threads write the same value, every value read is used, and every
statement has a line of its own. Most neighbours have a barrier between them.
"""

import random
from dataclasses import dataclass

CUDA_HEAD = """\
#define SHARED(name) __shared__ int name[256]
#define POINTER int *
#define THREAD int(threadIdx.x)
#define BLOCK int(blockIdx.x)
"""


@dataclass
class Kernel:
    name: str
    lines: list[str]
    blocks: int
    threads: int

    def for_cuda(self):
        launch = f"{self.name}<<<{self.blocks}, {self.threads}>>>(data, out);"
        body = "\n".join(self.lines)
        return f"{CUDA_HEAD}#line 1\n{body}\nvoid launch(int *data, int *out) {{ {launch} }}\n"

    def cpu_launch(self):
        call = f"[] {{ {self.name}(data, out); }}"
        return f'oracle::run("{self.name}", {self.blocks}, {self.threads}, {call});'


class Generator:
    def __init__(self, number):
        self.random = random.Random(number)
        self.name = f"k{number}"
        self.threads = self.pick(32, 64, 64, 96, 128)
        self.care = self.pick(0.2, 0.4, 0.6, 0.9)
        self.helpers = []
        self.writes = 0

    def pick(self, *options):
        return self.random.choice(options)

    def chance(self, probability):
        return self.random.random() < probability

    def permutation(self, counter):
        size = self.threads
        return self.pick(
            "tid",
            "tid",
            f"tid ^ {self.pick(1, 4, 16)}",
            f"(tid + {self.pick(1, 32, counter)}) % {size}",
            f"{size - 1} - tid",
            f"tid + {size} * ({counter} % 2)",
            f"tid % 8 * {size // 8} + tid / 8",
        )

    def any_index(self, counter):
        if self.chance(0.6):
            return self.permutation(counter)
        return self.pick("0", counter, "tid / 32", "tid % 32", "tid / 2", "tid * 2", "tid + 1")

    def element(self, index):
        if self.chance(0.75):
            return f"{self.pick('a', 'b')}[{index}]"
        stride = 256 if self.chance(0.9) else self.pick(0, self.threads)
        return f"data[BLOCK * {stride} + ({index})]"

    def access(self, counter):
        kind = self.pick("read", "read", "read", "write", "write", "update", "atomic", "leader")
        self.writes += 1
        value = f"(BLOCK * 128 + tid) * 100 + {self.writes}"
        own = self.permutation(counter) if self.chance(0.95) else self.any_index(counter)
        if kind == "read":
            return [f"sum += {self.element(self.any_index(counter))};"]
        if kind == "atomic":
            return [f"atomicAdd(&{self.element(self.any_index(counter))}, 1);"]
        if kind == "leader":
            test, index = self.pick(("tid == 0", "0"), ("tid % 32 == 0", "tid / 32"))
            return [f"if ({test}) {{", f"{self.element(index)} = {value};", "}"]
        return [f"{self.element(own)} {'=' if kind == 'write' else '+='} {value};"]

    def helper(self):
        name = f"{self.name}_part{len(self.helpers)}"
        body = self.sequence("0", depth=2)
        head = f"__device__ void {name}(POINTER a, POINTER b, POINTER data, int tid, int &sum) {{"
        self.helpers += [head, *body, "}"]
        return [f"{name}(a, b, data, tid, sum);"]

    def statement(self, counter, depth):
        kind = self.pick("access", "access", "access", "guard", "loop", "uniform", "helper")
        if kind == "guard":
            test = self.pick("tid < 16", "tid < 32", "tid >= 32", "tid % 2", f"tid > {counter}")
            other = ["} else {", *self.access(counter)] if self.chance(0.2) else []
            return [f"if ({test}) {{", *self.access(counter), *other, "}"]
        if kind == "access" or depth == 2:
            return self.access(counter)
        if kind == "helper":
            return self.helper()
        if kind == "uniform":
            test = self.pick("BLOCK == 0", "BLOCK == 1", f"{counter} % 2 == 0")
            return [f"if ({test}) {{", *self.sequence(counter, depth + 1), "}"]
        inner = f"i{depth}"
        head = f"for (int {inner} = 0; {inner} < {self.pick(2, 3)}; ++{inner}) {{"
        return [head, *self.sequence(inner, depth + 1), "}"]

    def sequence(self, counter, depth):
        lines = []
        for _ in range(self.pick(1, 2, 3) if depth else self.pick(2, 3, 4)):
            lines += self.statement(counter, depth)
            if self.chance(self.care):
                lines.append("__syncthreads();")
            elif self.chance(0.4):
                lines.append("__syncwarp();")
        return lines

    def kernel(self):
        body = self.sequence("0", depth=0)
        lines = [
            *self.helpers,
            f"__global__ void {self.name}(POINTER data, POINTER out) {{",
            "SHARED(a);",
            "SHARED(b);",
            "int tid = THREAD, sum = 0;",
            f"for (int at = tid; at < 256; at += {self.threads}) {{",
            "a[at] = at;",
            "b[at] = at;",
            "}",
            "__syncthreads();",
            *body,
            f"out[BLOCK * {self.threads} + tid] = sum;",
            "}",
        ]
        return Kernel(self.name, lines, self.pick(1, 2), self.threads)


def generate(number):
    """The same number always gives the same kernel."""
    return Generator(number).kernel()
