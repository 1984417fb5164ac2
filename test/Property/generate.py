"""Generates random kernels, each with one launch.

A kernel is one text that is read twice. Spans marked with `traced` tell the
oracle where a thread is, and are cut from what warplint reads.

Every function sees the same names: `x` and `y` decide branches, `v` carries
shuffled data to `out`, and `n` is the launch's argument.
"""

import random
import re
from dataclasses import dataclass, replace

FULL = "0xffffffffu"
COMMON = """\
#define WHEN(condition) if (condition)
#define VOTE(mask, condition) __ballot_sync(mask, condition)
#define INDICES \\
  const unsigned tid = threadIdx.y * blockDim.x + threadIdx.x, lane = tid % warpSize, \\
                 gid = blockIdx.x * blockDim.x * blockDim.y + tid
"""
BLOCKS = [
    "32",
    "32",
    "64",
    "64",
    "96",
    "128",
    "48",
    "40",
    "dim3(32, 2)",
    "dim3(16, 4)",
    "dim3(8, 6)",
]
TRACED = re.compile("\x01(.*?)\x02")


def traced(text):
    return f"\x01{text}\x02"


def indented(lines):
    return ["  " + line for line in lines]


def block(head, lines, tail="}"):
    return [f"{head} {{".lstrip(), *indented(lines), tail]


@dataclass(frozen=True)
class Kernel:
    name: str
    marked: str
    grid: int
    block: str
    argument: int

    def for_cuda(self):
        launch = f"{self.name}<<<{self.grid}, {self.block}>>>(out, {self.argument});"
        return (
            f"{TRACED.sub('', self.marked)}\nvoid launch_{self.name}(value_t *out) {{ {launch} }}\n"
        )

    def for_cpu(self):
        return TRACED.sub(r"\1", self.marked) + "\n"

    def cpu_launch(self):
        call = f"{self.name}(out, {self.argument});"
        return f"run({self.grid}, {self.block}, [](value_t *out) {{ {call} }});"

    def site_lines(self):
        """Each site's line, counted from 0. No line holds two."""
        return {
            int(site): number
            for number, line in enumerate(self.marked.split("\n"))
            for site in re.findall(r"\(at\((\d+),", line)
        }


@dataclass(frozen=True)
class Context:
    depth: int = 0
    # The mask that fits, if no later guard has parted the lanes.
    mask: str = FULL
    in_kernel: bool = True
    leave: str = "return;"
    jumps: tuple = ()
    counters: tuple = ()

    def inner(self, **changes):
        return replace(self, depth=self.depth + 1, **changes)


class Generator:
    def __init__(self, number):
        self.random = random.Random(number)
        self.name = f"k{number}"
        self.helpers = []
        self.positions = 0
        self.sites = 0
        self.statements_left = self.random.randint(4, 14)
        # Without some calm kernels, nearly all would be faulty.
        self.divergence = self.pick(0.1, 0.3, 0.6)

    def pick(self, *choices):
        return self.random.choice(choices)

    def chance(self, probability):
        return self.random.random() < probability

    def position(self):
        """Callers take positions in the order in which the code runs."""
        self.positions += 1
        return self.positions

    def scope(self, kind, position, index=0):
        return traced(f"Scope s{position}(ScopeKind::{kind}, {position}, {index});")

    def site(self, call, steers=False, position=None):
        self.sites += 1
        marker = f"(at({self.sites}, {position or self.position()}, {int(steers)}), "
        return traced(marker) + call + traced(")")

    def called(self, call):
        return traced(f"(Scope(ScopeKind::Call, {self.position()}), ") + call + traced(")")

    # Expressions

    def lane_condition(self):
        bound = self.pick(1, 5, 8, 16, 24, 31)
        return self.pick(
            f"lane < {bound}",
            f"lane >= {bound}",
            f"lane != {bound}",
            f"tid < {bound + 32}",
            f"threadIdx.x < {bound}",
            f"(lane & {self.pick(1, 4, 16)}) == 0",
            "threadIdx.y == 0",
            "tid < n",
            "gid < n",
            "gid >= n",
            "(int)tid - (int)n < 0",
            "(x + lane) % 3 == 0",
        )

    def calm_condition(self, context):
        """Often the same for a whole warp, though it may not look so."""
        variable = self.pick("x", "y", *context.counters)
        return self.pick(
            f"tid < {self.pick(32, 64)}",
            f"tid / 32 {self.pick('==', '!=')} {self.pick(0, 1)}",
            "(gid >> 5) * 32 < n",
            "tid - lane < n",
            f"blockIdx.x {self.pick('==', '!=')} 0",
            f"n {self.pick('<', '>')} {self.pick(10, 40)}",
            "lane < 32",
            f"{variable} % 2 == {self.pick(0, 1)}",
            f"{variable} {self.pick('<', '>')} {self.pick(1, 2, 20)}",
            f"{variable} != {self.pick(0, 1)}",
        )

    def condition(self, context):
        if self.chance(0.15):
            first, second = self.condition(context), self.condition(context)
            return self.pick(f"({first} && {second})", f"({first} || {second})", f"!({first})")
        if self.chance(self.divergence):
            return self.lane_condition()
        return self.calm_condition(context)

    def number(self, context):
        if self.chance(self.divergence):
            return self.pick("lane", "tid", "lane / 8", "gid % 5", "threadIdx.y")
        return self.pick("n", "x", "y", "tid / 32", "blockIdx.x", "2", *context.counters)

    def mask(self, context):
        if not self.chance(self.divergence / 2):
            return context.mask
        return self.pick(FULL, "0xffffu", "0xffu << (lane & 24)", "1u << lane", "~(~0u << n % 32)")

    def vote(self, context):
        mask, condition = self.mask(context), self.pick(self.lane_condition(), "x > y")
        return self.pick(
            f"__ballot_sync({mask}, {condition})",
            f"VOTE({mask}, {condition})",
            f"__any_sync({mask}, {condition})",
            f"__all_sync({mask}, {condition})",
            f"__match_any_sync({mask}, {self.number(context)})",
            f"__reduce_add_sync({mask}, {self.number(context)})",
            f"__reduce_max_sync({mask}, {self.number(context)})",
        )

    def shuffle(self, context, value):
        kind = self.pick("", "_up", "_down", "_xor")
        lane = self.pick(1, 2, 4, 16) if kind else self.pick(0, 0, 7, 31, 35, "lane + 1", "n")
        width = self.pick("", "", "", ", 16", ", 8", ", 4")
        return f"__shfl{kind}_sync({self.mask(context)}, {value}, {lane}{width})"

    # Simple statements

    def collective(self, context):
        return [
            self.pick(
                lambda: f"{self.site(f'__syncwarp({self.mask(context)})')};",
                lambda: f"v += {self.site(self.vote(context))};",
                lambda: f"v += {self.site(self.shuffle(context, 'v'))};",
                lambda: f"v = {self.site(self.shuffle(context, 'v'))};",
                lambda: f"v = min(v, {self.site(self.shuffle(context, 'v'))});",
                lambda: f"{self.pick('x', 'y')} = {self.site(self.vote(context), steers=True)};",
                lambda: f"x = {self.site(self.shuffle(context, 'x + lane'), steers=True)};",
            )()
        ]

    def barrier(self, context):
        if self.chance(0.7):
            return [f"{self.site('__syncthreads()')};"]
        call = f"__syncthreads_{self.pick('count', 'or')}({self.lane_condition()})"
        return [f"y = {self.site(call, steers=True)};"]

    def short_circuit(self, context):
        condition, vote = self.condition(context), self.site(self.vote(context))
        form = self.pick("{} ? {} : 0u", "{} ? 1u : {}", "{} && {}", "{} || {}")
        return [f"v += {form.format(condition, vote)};"]

    def assignment(self, context):
        target, number = self.pick("x", "y"), self.number(context)
        return [
            self.pick(
                f"{target} = {number};",
                f"{target} += {number};",
                f"{target} = {self.condition(context)} ? {number} : 1;",
                f"if ({self.condition(context)}) ++{target};",
                f"({self.condition(context)} ? x : y) = {number};",
                f"{{ unsigned &alias = {target}; alias ^= {number}; }}",
                f"{{ unsigned both[2] = {{x, y}}; both[({number}) % 2] += 1; x = both[0]; }}",
            )
        ]

    def store(self, _context):
        guard = self.pick(
            "", "if (lane == 0) ", "if (lane == 0) ", f"if ({self.lane_condition()}) "
        )
        return [guard + self.pick("out[gid] = v;", "atomicAdd(out, v);")]

    def jump(self, context):
        jump = self.pick(context.leave, *context.jumps, *context.jumps)
        if jump == context.leave and context.in_kernel:
            return traced(f"leave({self.position()}); ") + jump
        return jump

    def conditional_jump(self, context):
        exits = context.in_kernel and not context.jumps
        condition = self.lane_condition() if exits else self.condition(context)
        return block(f"if ({condition})", [self.jump(context)])

    def reduction(self, context):
        """A tree or a butterfly, which may stop short of the whole warp."""
        steers = self.chance(0.4)
        value, kind = ("x", "xor") if steers else ("v", self.pick("xor", "down"))
        loop = self.position()
        call = self.site(f"__shfl_{kind}_sync({self.mask(context)}, {value}, step)", steers)
        head = f"for (int step = {self.pick(16, 16, 8, 2)}; {self.tick(loop)}step; step /= 2)"
        return ["x += lane;"] * steers + self.in_loop(loop, block(head, [f"{value} += {call};"]))

    def same_call_in_both_arms(self, context):
        mask, position = self.mask(context), self.position()
        call = self.pick(f"__syncwarp({mask})", f"v += __any_sync({mask}, x > 1)")
        first, second = ([f"{self.site(call, position=position)};"] for _ in range(2))
        return block(f"if ({self.lane_condition()})", first, "} else {") + indented(second) + ["}"]

    # Branches

    def arm(self, context, branch, index):
        lines = self.body(context)
        if self.chance(0.12):
            return [self.scope("OpenArm", branch, index), *lines, self.jump(context)]
        return [self.scope("Arm", branch, index), *lines]

    def arms(self, head, taken, other):
        branch = self.position()
        lines = block(head, self.arm(taken, branch, 0))
        if self.chance(0.3):
            lines[-1:] = block("} else", self.arm(other, branch, 1))
        return lines

    def branch(self, context):
        head = f"{self.pick('if', 'if', 'WHEN')} ({self.condition(context)})"
        return self.arms(head, context.inner(), context.inner())

    def branch_with_mask(self, context):
        """The usual idioms for a guard and a mask that fits it."""
        name, condition = f"m{self.position()}", self.lane_condition()
        rest = f"{context.mask} & ~{name}"
        form = self.pick("ballot", "ballot", "constant", "count", "group", "match")
        if form == "ballot":
            mask = self.site(f"__ballot_sync({context.mask}, {condition})", steers=True)
        elif form == "constant":
            lanes = self.pick(1, 8, 16, 31)
            condition, mask = f"lane {self.pick('<', '<', '<=')} {lanes}", hex(2**lanes - 1)
        elif form == "count":
            condition, mask = "lane < n % 32", "(1u << n % 32) - 1"
        elif form == "group":
            condition, mask = f"lane / {self.pick(8, 8, 4)} != 1", "0xffu << (lane & 24)"
            rest = name
        else:
            condition, rest = "lane % 3 != 0", name
            mask = self.site(f"__match_any_sync({context.mask}, lane % 3)", steers=True)
        lines = self.arms(f"if ({condition})", context.inner(mask=name), context.inner(mask=rest))
        return block("", [f"const unsigned {name} = {mask};", *lines])

    def switch(self, context):
        branch, lines = self.position(), []
        inner = context.inner(jumps=(*context.jumps, "break;"))
        falls_through = self.chance(0.3)
        for index, label in enumerate(["case 0:", "case 1:", "default:"]):
            arm = self.arm(inner, branch, index)
            if falls_through:
                arm[0] = self.scope("OpenArm", branch, index)
            lines += block(label, arm if falls_through and index == 0 else [*arm, "break;"])
        return block(f"switch (({self.number(context)}) % 3)", lines)

    def forward_goto(self, context):
        label = f"skip{self.position()}"
        inner = context.inner(jumps=(*context.jumps, f"goto {label};"))
        lines = [f"if ({self.condition(context)}) goto {label};", *self.body(inner)]
        return [*block("", lines), f"{label}:;"]

    # Loops

    def tick(self, loop, separator=", "):
        return traced(f"s{loop}.nextIteration(){separator}")

    def in_loop(self, loop, lines):
        return block("", [self.scope("Loop", loop), *lines])

    def loop(self, context):
        loop = self.position()
        i, tick = f"i{loop}", self.tick(loop)
        gotos = tuple(jump for jump in context.jumps if jump.startswith("goto"))
        inner = context.inner(
            jumps=(*gotos, "break;", "continue;"), counters=(*context.counters, i)
        )
        bound = f"({self.number(context)}) % 3 + {self.pick(0, 1)}"
        start = [f"unsigned {i} = 0;"]
        form = self.pick("for", "strided", "range", "while", "voting", "do", "goto")
        if form == "for":
            lines = block(f"for (unsigned {i} = 0; {tick}{i} < {bound}; ++{i})", self.body(inner))
        elif form == "strided":
            first = self.pick("lane", "tid", "tid - lane")
            head = f"for (unsigned {i} = {first}; {tick}{i} < n; {i} += {self.pick(32, 64)})"
            lines = block(head, self.body(inner))
        elif form == "range":
            lines = [f"const unsigned items{loop}[] = {{1, {self.number(context)}}};"]
            body = [self.tick(loop, ";"), *self.body(inner)]
            lines += block(f"for (unsigned {i} : items{loop})", body)
        elif form == "while":
            lines = start + block(f"while ({tick}{i}++ < {bound})", self.body(inner))
        elif form == "voting":
            vote = self.site(f"__any_sync({context.mask}, {i}++ < lane % 3)", steers=True)
            lines = start + block(f"while ({tick}{vote})", self.body(inner))
        elif form == "do":
            body = [self.tick(loop, ";"), *self.body(inner)]
            lines = start + block("do", body, f"}} while (++{i} < {bound});")
        else:
            body = block("", self.body(replace(inner, jumps=context.jumps)))
            lines = [*start, f"again{loop}:;{self.tick(loop, ';')}", *body]
            lines += [f"if (++{i} < {bound}) goto again{loop};"]
        return self.in_loop(loop, lines)

    # Calls

    def closure(self, context):
        name = f"f{self.position()}"
        body = self.body(context.inner(in_kernel=False, leave="return;", jumps=()))
        if self.chance(0.3):
            when = f"{self.name}_{name}"
            head = f"template <class F> __device__ void {when}(bool wanted, F action)"
            self.helpers += block(head, ["if (wanted) action();"])
            call = block(f"{when}({self.condition(context)}, [&]", body, "});")
            return block("", [self.scope("Call", self.position()), *call])
        head = f"auto {name} = [&]({self.pick('unsigned', 'auto')} n)"
        return block("", block(head, body, "};") + self.calls(context, f"{name}(n)"))

    def helper(self, context):
        name = f"{self.name}_f{self.position()}"
        form = self.pick("reference", "pointer", "value", "template", "member", "constructor")
        leave = "return y;" if form == "value" else "return;"
        body = self.body(Context(context.depth + 1, "mask", in_kernel=False, leave=leave))
        shared, passed = "value_t *out, unsigned n, unsigned mask", f"out, n, {context.mask}"
        state = "unsigned &x, unsigned &y, value_t &v"
        head, call = f"__device__ void {name}({state}, {shared})", f"{name}(x, y, v, {passed})"
        if form == "pointer":
            head = f"__device__ void {name}(unsigned *px, unsigned y, value_t *pv, {shared})"
            body = ["unsigned &x = *px;", "value_t &v = *pv;", *body]
            call = f"{name}(&x, y, &v, {passed})"
        elif form == "value":
            head = f"__device__ unsigned {name}(unsigned x, unsigned y, value_t &v, {shared})"
            body = [*body, "return x;"]
            call = f"y = {call}"
        elif form == "template":
            head = f"template <int Lanes, class T> {head.replace('value_t &v', 'T &v')}"
            body = ["if constexpr (Lanes < 32) if (lane >= Lanes) return;", *body]
            call = f"{name}<{self.pick(32, 32, 16)}>(x, y, v, {passed})"
        elif form == "member":
            head = f"__device__ void operator()({shared}) const"
            call = f"{name}{{x, y, v}}({passed})"
        elif form == "constructor":
            head, call = head.replace("void ", ""), f"(void){call}"
        lines = block(head, ["INDICES;", *body])
        if form in ("member", "constructor"):
            fields = ["unsigned &x, &y;", "value_t &v;"] if form == "member" else []
            lines = block(f"struct {name}", fields + lines, "};")
        self.helpers += lines
        return self.calls(context, call)

    def calls(self, context, call):
        lines = [f"{self.called(call)};"]
        if self.chance(0.25):
            lines.append(f"if ({self.condition(context)}) {self.called(call)};")
        return lines

    def body(self, context):
        simple = {
            self.collective: 8,
            self.assignment: 3,
            self.conditional_jump: 3,
            self.barrier: 1.5,
            self.short_circuit: 1,
            self.store: 1,
            self.reduction: 1,
            self.same_call_in_both_arms: 0.5,
        }
        nested = {
            self.branch: 4,
            self.loop: 4,
            self.branch_with_mask: 3,
            self.helper: 3,
            self.closure: 1.5,
            self.switch: 1,
            self.forward_goto: 1,
        }
        lines = []
        for _ in range(self.random.randint(1, 3) + (context.depth == 0)):
            kinds = simple | nested if context.depth < 4 and self.statements_left > 0 else simple
            self.statements_left -= 1
            lines += self.random.choices(list(kinds), list(kinds.values()))[0](context)
            if self.statements_left < 0:
                break
        return lines

    def kernel(self):
        context = Context()
        lines = ["INDICES;", "unsigned x = n, y = 1;", "value_t v = gid;", *self.body(context)]
        if not self.sites:
            lines += self.collective(context)
        head = f"__global__ void {self.name}(value_t *out, unsigned n)"
        marked = "\n".join(self.helpers + block(head, lines + self.store(context)))
        # A line that only traces joins the one before it.
        marked = re.sub("\n *(\x01[^\x02]*\x02)(?=\n)", r"\1", marked)
        argument = self.pick(1, 5, 16, 32, 32, 33, 48, 64, 64, 70, 96)
        return Kernel(self.name, marked, self.pick(1, 1, 2, 3), self.pick(*BLOCKS), argument)


def generate(number):
    """The same number always gives the same kernel."""
    return Generator(number).kernel()
