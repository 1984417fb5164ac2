"""Runs commands and says what they cost."""

from __future__ import annotations

import os
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    megabytes: float
    """Of the largest process."""
    status: int = 0

    @staticmethod
    def of_parallel(costs: list[Cost], jobs: int) -> Cost:
        """As if the jobs had been kept evenly busy, which flatters the commands."""
        walls = [cost.wall for cost in costs]
        return Cost(
            wall=max(sum(walls) / jobs, *walls),
            cpu=sum(cost.cpu for cost in costs),
            megabytes=max(cost.megabytes for cost in costs),
        )


def measure(command: list[str], text: bytes = b"") -> Cost:
    """Counts the command's child processes too. `text` is its standard input."""
    with tempfile.TemporaryFile() as source:
        source.write(text)
        source.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(
            command, stdin=source, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, process.returncode)


def measure_all(commands: list[list[str]], jobs: int) -> list[Cost]:
    with ThreadPoolExecutor(jobs) as pool:
        return list(pool.map(measure, commands))
