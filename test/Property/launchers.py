"""Puts random kernels behind launchers, and lets them branch on loaded data.

A launcher's preconditions leave a few values of its free argument `n`, and a
kernel reads only the lowest bits of the two `flags`. So the oracle can try all
the inputs there are.
"""

from dataclasses import dataclass

from generate import TRACED, Generator, Kernel, block

LARGEST = 96
HOST_COMMON = """\
__device__ unsigned flags[2];
struct Refusal {
  Refusal &operator<<(unsigned) { return *this; }
  ~Refusal() noexcept(false) { throw 1; }
};
#define DEMAND(condition) if (!(condition)) Refusal() << __LINE__
"""
CPU_HEAD = f"""\
#include <cstdio>
#undef assert
#define assert(condition) if (!(condition)) throw 1
#define FOR_ALL_INPUTS(launcher) \\
  for (unsigned bits = 0; bits < 4; ++bits) \\
    for (unsigned n = 0; n <= {LARGEST}; ++n) \\
      try {{ flags[0] = bits & 1, flags[1] = bits >> 1, launcher(nullptr, n); }} catch (int) {{}}
"""
LAUNCH = "@LAUNCH@"


def called_directly(_name, lines):
    return [], lines


def in_lambda(_name, lines):
    return [], [*block("auto start = [&]", lines, "};"), "start();"]


def in_helper(name, lines):
    return block(f"static void {name}(value_t *out, unsigned n)", lines), [f"{name}(out, n);"]


def in_template(name, lines):
    head = f"template <class Size> void {name}(value_t *out, Size n)"
    return block(head, lines), [f"{name}(out, n);"]


def in_callback(name, lines):
    helper = f"template <class Action> void {name}(Action action) {{ action(); }}"
    return [helper], block(f"{name}([=]", lines, "});")


def behind_pointer(name, lines):
    helper, _ = in_helper(name, lines)
    return helper, [f"void (*start)(value_t *, unsigned) = {name};", "start(out, n);"]


def in_virtual_method(name, lines):
    method = "void start(value_t *out, unsigned n)"
    base = f"struct {name}_base {{ virtual {method} = 0; }};"
    derived = block(f"struct {name} : {name}_base", block(f"{method} override", lines), "};")
    return [base, *derived], [f"{name} job;", f"{name}_base &any = job;", "any.start(out, n);"]


# Each takes a free name and statements that use `out` and `n`. It gives
# declarations, and statements that do the same through them.
WRAPPERS = [
    called_directly,
    in_lambda,
    in_helper,
    in_template,
    in_callback,
    behind_pointer,
    in_virtual_method,
]


@dataclass(frozen=True)
class LaunchedKernel(Kernel):
    host: str

    def with_launch(self, text, launch):
        return f"{text}\n{self.host.replace(LAUNCH, launch)}\n"

    def for_cuda(self):
        launch = f"{self.name}<<<{self.grid}, {self.block}>>>(out, n);"
        return self.with_launch(TRACED.sub("", self.marked), launch)

    def for_cpu(self):
        launch = f"run({self.grid}, {self.block}, [=](value_t *to) {{ {self.name}(to, n); }});"
        return self.with_launch(TRACED.sub(r"\1", self.marked), launch)

    def cpu_launch(self):
        return f"FOR_ALL_INPUTS(launch_{self.name})"


class LauncherGenerator(Generator):
    def lane_condition(self):
        if self.chance(0.75):
            return super().lane_condition()
        return self.pick(
            "(flags[lane / 16] & 1)",
            "(flags[lane % 2] & 1) == 0",
            "lane < 16 + 16 * (flags[0] & 1)",
        )

    def calm_condition(self, context):
        if self.chance(0.7):
            return super().calm_condition(context)
        return self.pick(
            "(flags[0] & 1)",
            "flags[1] % 2 == 0",
            "(flags[tid / 32 % 2] & 1)",
            "(flags[blockIdx.x % 2] & 1)",
            "flags[0] % 2 == flags[1] % 2",
        )

    def preconditions(self):
        """Conditions that some `n` meets, and none above LARGEST or below 1."""
        bounds = ["n > 0", f"n <= {LARGEST}"]
        return self.pick(
            ["n % 32 == 0", *bounds],
            ["(n & 31) == 0", *bounds],
            ["n % 16 == 0", *bounds],
            ["n >= 16", "n <= 64", "(n & (n - 1)) == 0"],
            [f"n == {self.pick(32, 33)} || n == {self.pick(48, 64)}"],
            ["n >= 31", "n < 34"],
        )

    def check(self, condition):
        return self.pick(
            f"if (!({condition})) return;",
            f"if (!({condition})) throw 1;",
            f"assert({condition});",
            f"DEMAND({condition});",
            f"{{ const bool fits = {condition}; if (!fits) return; }}",
        )

    def kernel(self):
        plain = super().kernel()
        wrap = self.pick(*WRAPPERS)
        helpers, lines = wrap(f"{self.name}_start", [LAUNCH])
        checks = [self.check(condition) for condition in self.preconditions()]
        launcher = block(f"void launch_{self.name}(value_t *out, unsigned n)", checks + lines)
        grid, shape = self.pick(
            (plain.grid, plain.block),
            (plain.grid, plain.block),
            ("(n + 31) / 32", "32"),
            ("(n + 63) / 64", "64"),
            (1, "(n + 31) / 32 * 32"),
            (1, "n > 40 ? 96 : 48"),
        )
        return LaunchedKernel(
            self.name, plain.marked, grid, shape, 0, "\n".join(helpers + launcher)
        )


def generate_with_launcher(number):
    """The same number always gives the same kernel."""
    return LauncherGenerator(number).kernel()
