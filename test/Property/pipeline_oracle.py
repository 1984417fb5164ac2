"""Tries every order in which the warps of a pipeline can take their steps.

It knows no clocks. A race is a state in which two conflicting accesses can both
come next, or one can while a copy into its place is in flight.
"""

from dataclasses import dataclass, replace
from itertools import combinations

from generate_pipelines import ACCESSES


@dataclass(frozen=True)
class State:
    # By warp: its next step.
    positions: tuple
    # By mbarrier: its arrivals so far in the phase, and the phase's parity.
    gates: tuple
    # The bulk copies in flight, as (stage, mbarrier, the step that began it).
    bulk: frozenset = frozenset()
    # The arrivals at named barriers that are not complete, as (barrier, warp, waits).
    named: frozenset = frozenset()


def with_item(items, at, new):
    return (*items[:at], new, *items[at + 1 :])


def places_of(step, warps):
    if step[0] not in ACCESSES:
        return set()
    return {(step[1], cell) for cell in range(warps)} if step[0] == "bulk" else {step[1:]}


def unawaited_copies(steps):
    """A warp's plain copies end as late as they may: at the wait for their group."""
    groups = [set()]
    for does, *numbers in steps:
        if does == "copy":
            groups[-1].add(tuple(numbers))
        elif does == "commit":
            groups.append(set())
        elif does == "wait_group":
            groups = groups[-1 - numbers[0] :]
    return set().union(*groups)


class Explorer:
    def __init__(self, pipeline):
        self.warps, self.counts = pipeline.warps, pipeline.gates
        self.traces = [[*pipeline.trace(warp), ("end",)] for warp in range(self.warps)]

    def next_steps(self, state):
        return [trace[at] for trace, at in zip(self.traces, state.positions, strict=True)]

    def races(self, state):
        in_flight = {(stage, cell) for stage, *_ in state.bulk for cell in range(self.warps)}
        for trace, at in zip(self.traces, state.positions, strict=True):
            in_flight |= unawaited_copies(trace[:at])
        steps, plain = self.next_steps(state), ("read", "write")
        return any(
            each[0] in plain and places_of(each, self.warps) & in_flight for each in steps
        ) or any(
            places_of(a, self.warps) & places_of(b, self.warps) and {a[0], b[0]} != {"read"}
            for a, b in combinations(steps, 2)
        )

    def settle(self, state, gate, arrivals):
        arrived, parity = state.gates[gate]
        arrived += arrivals
        if arrived >= self.counts[gate] and all(each[1] != gate for each in state.bulk):
            arrived, parity = arrived - self.counts[gate], 1 - parity
        return replace(state, gates=with_item(state.gates, gate, (arrived, parity)))

    def advance(self, state, warps):
        moved = (at + (warp in warps) for warp, at in enumerate(state.positions))
        return replace(state, positions=tuple(moved))

    def arrive_by_name(self, state, warp, step):
        does, barrier, count = step
        named = state.named | {(barrier, warp, does == "bar_sync")}
        there = {each for each in named if each[0] == barrier}
        going = {warp} if does == "bar_arrive" else set()
        if len(there) == count:
            named -= there
            going |= {other for _, other, waits in there if waits}
        return self.advance(replace(state, named=named), going)

    def successors(self, state):
        """None stands for a second arrival at a named barrier that is not complete."""
        for each in state.bulk:
            yield self.settle(replace(state, bulk=state.bulk - {each}), each[1], 0)
        steps = self.next_steps(state)
        if all(each == ("sync",) for each in steps):
            yield self.advance(state, range(self.warps))
        for warp, step in enumerate(steps):
            does, moved = step[0], self.advance(state, {warp})
            if does.startswith("bar_"):
                if (step[1], warp, False) in state.named:
                    yield None
                elif (step[1], warp, True) not in state.named:
                    yield self.arrive_by_name(state, warp, step)
            elif does == "arrive":
                yield self.settle(moved, step[1], 1)
            elif does == "bulk":
                bulk = state.bulk | {(*step[1:], state.positions[warp])}
                yield self.settle(replace(moved, bulk=bulk), step[2], 1)
            elif does not in ("sync", "end") and (
                does != "wait" or state.gates[step[1]][1] != step[2]
            ):
                yield moved

    def is_faulty(self):
        work = [State((0,) * self.warps, ((0, 0),) * len(self.counts))]
        seen = set(work)
        while work:
            state = work.pop()
            following = set(self.successors(state))
            hangs = not following and any(each != ("end",) for each in self.next_steps(state))
            if hangs or None in following or self.races(state):
                return True
            work += following - seen
            seen |= following
        return False
