"""Writes random pipelines, most of them with one step of their protocol changed.

Every line is one step of a whole warp. Its numbers are written so that C++ and
Python read them alike, over the warp `w`, the round `k` and the warps `W`.
"""

import random
from dataclasses import dataclass, field, replace

CUDA_HEAD = r"""
#define NEAR(p) "r"(unsigned(__cvta_generic_to_shared(p)))
#define CELL(s, c) stages[s][(c) * 32 + lane]
#define read(s, c) sum += CELL(s, c)
#define write(s, c) CELL(s, c) = in[k * 32 + lane]
#define copy(s, c) asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" :: \
  NEAR(&CELL(s, c)), "l"(in + lane))
#define commit() asm volatile("cp.async.commit_group;")
#define wait_group(n) asm volatile("cp.async.wait_group %0;" :: "n"(n))
#define sync() __syncthreads()
#define bar_sync(b, n) asm volatile("bar.sync %0, %1;" :: "r"(b), "r"((n) * 32))
#define bar_arrive(b, n) asm volatile("bar.arrive %0, %1;" :: "r"(b), "r"((n) * 32))
#define arrive(b) asm volatile("mbarrier.arrive.shared.b64 _, [%0];" :: NEAR(gates + (b)))
#define wait(b, parity) asm volatile("{ .reg .pred p; L: mbarrier.try_wait.parity.shared.b64 " \
  "p, [%0], %1; @!p bra L; }" :: NEAR(gates + (b)), "r"(parity))
#define bulk(s, b) if (lane == 0) asm volatile( \
  "mbarrier.expect_tx.shared.b64 [%1], %3; cp.async.bulk.shared::cluster.global." \
  "mbarrier::complete_tx::bytes [%0], [%2], %3, [%1];" :: \
  NEAR(stages[s]), NEAR(gates + (b)), "l"(in), "n"(W * 128)); __syncwarp(); arrive(b)
"""
ACCESSES = ("read", "write", "copy", "bulk")


@dataclass(frozen=True)
class Step:
    does: str
    numbers: tuple = ()
    guard: str = "1"


@dataclass
class Loop:
    """The warps that pass the guard take the steps for each k in the range."""

    guard: str
    rounds: int
    steps: list[Step]


@dataclass
class Pipeline:
    name: str
    warps: int
    stages: int
    loops: list[Loop]
    # By mbarrier: the warps that it counts.
    gates: list[int] = field(default_factory=list)

    def trace(self, warp):
        steps = []
        for loop in self.loops:
            for k in range(loop.rounds):

                def number(text, k=k):
                    return int(eval(text.replace("/", "//"), {"w": warp, "k": k, "W": self.warps}))

                steps += [
                    (each.does, *map(number, each.numbers))
                    for each in loop.steps
                    if number(loop.guard) and number(each.guard)
                ]
        return steps

    def for_cuda(self):
        lines = [
            f"constexpr int W = {self.warps};",
            f"__global__ void {self.name}(const int *in, int *out) {{",
            f"__shared__ int stages[{self.stages}][W * 32];",
            "__shared__ unsigned long gates[8];",
            "int w = threadIdx.x / 32, lane = threadIdx.x % 32, sum = 0;",
        ]
        for at, count in enumerate(self.gates):
            start = f'asm volatile("mbarrier.init.shared.b64 [%0], {count * 32};"'
            lines.append(f"if (threadIdx.x == 0) {start} :: NEAR(gates + {at}));")
        lines.append("__syncthreads();")
        for loop in self.loops:
            lines.append(f"if ({loop.guard}) for (int k = 0; k < {loop.rounds}; ++k) {{")
            lines += [
                f"if ({each.guard}) {{ {each.does}({', '.join(each.numbers)}); }}"
                for each in loop.steps
            ]
            lines.append("}")
        launch = f"{self.name}<<<1, W * 32>>>(in, out);"
        lines += ["out[threadIdx.x] = sum;", "}", f"void launch(int *in, int *out) {{ {launch} }}"]
        return CUDA_HEAD + "\n".join(lines) + "\n"


def copies_in_groups(pick, stages, tiles):
    """Every warp copies its part of a tile some rounds ahead."""
    ahead = stages - 1
    fill = Step("copy", (f"(k + {ahead}) % {stages}", "w"), f"k + {ahead} < {tiles}")
    use = Step("read", (f"k % {stages}", pick("w", "(w + 1) % W", "(w + 1) % W")))
    commit, sync = Step("commit"), Step("sync")
    steps = pick(
        [fill, commit, Step("wait_group", (str(ahead),)), sync, use, sync],
        [Step("wait_group", (str(ahead - 1),)), sync, fill, commit, use],
    )
    return [Loop("1", ahead, [Step("copy", ("k", "w")), commit]), Loop("1", tiles, steps)]


def roles_at_named_barriers(pick, stages, tiles):
    stage = f"k % {stages}"
    full, empty = (f"1 + {stage}", "W"), (f"5 + {stage}", "W")
    fill = pick(
        [Step("write", (stage, "0"))],
        [Step("copy", (stage, "0")), Step("commit"), Step("wait_group", ("0",))],
    )
    producer = [Step("bar_sync", empty, f"k >= {stages}"), *fill, Step("bar_arrive", full)]
    consumer = [
        Step("bar_sync", full),
        Step("read", (stage, "0")),
        Step("bar_arrive", empty, f"k + {stages} < {tiles}"),
    ]
    return [Loop("w == 0", tiles, producer), Loop("w > 0", tiles, consumer)]


def roles_at_mbarriers(pick, stages, tiles):
    stage, empty, parity = f"k % {stages}", f"{stages} + k % {stages}", f"k / {stages} % 2"
    fill = pick(
        [Step("write", (stage, "0")), Step("arrive", (stage,))], [Step("bulk", (stage, stage))]
    )
    producer = [Step("wait", (empty, f"1 - {parity}")), *fill]
    consumer = [Step("wait", (stage, parity)), Step("read", (stage, "0")), Step("arrive", (empty,))]
    return [Loop("w == 0", tiles, producer), Loop("w > 0", tiles, consumer)]


def change_one_step(pipeline, chooser):
    loop = chooser.choice(pipeline.loops)
    at = chooser.choice([at for at, each in enumerate(loop.steps) if each.does not in ACCESSES])
    step, how = loop.steps[at], chooser.choice(["delete", "number", "guard", "move"])
    if how == "number" and step.does in ("wait", "wait_group"):
        last = f"({step.numbers[-1]} + 1)" + (" % 2" if step.does == "wait" else "")
        loop.steps[at] = replace(step, numbers=(*step.numbers[:-1], last))
    elif how == "number" and step.does == "arrive":
        pipeline.gates[chooser.randrange(len(pipeline.gates))] += 1
    elif how == "guard":
        loop.steps[at] = replace(step, guard=f"({step.guard}) & (k != {chooser.randrange(4)})")
    elif how == "move":
        loop.steps.insert(chooser.randrange(len(loop.steps)), loop.steps.pop(at))
    else:
        del loop.steps[at]


def generate(number):
    chooser = random.Random(number)

    def pick(*options):
        return chooser.choice(options)

    warps, stages, tiles = pick(2, 3), pick(2, 3), pick(3, 5, 7)
    family = pick(copies_in_groups, roles_at_named_barriers, roles_at_mbarriers)
    pipeline = Pipeline(f"k{number}", warps, stages, family(pick, stages, tiles))
    if family is roles_at_mbarriers:
        pipeline.gates = [1] * stages + [warps - 1] * stages
    # The executor starts with the role that stands first.
    if family is not copies_in_groups:
        chooser.shuffle(pipeline.loops)
    if chooser.random() < 0.75:
        change_one_step(pipeline, chooser)
    return pipeline
