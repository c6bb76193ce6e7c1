"""Runs a parser in a process of its own, where a file can crash or exhaust it without harm.

Data travels through pipes and never touches the disk.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from roccalc import effort, limits
from roccalc.errors import Problem, Refusal, past_limit
from roccalc.reading.formats.kinds import unreadable

T = TypeVar("T")
Outcome = tuple[Any, tuple[Problem, ...]]

# A sound file takes time and memory by its size. One that takes many times more is damaged.
LEAST_SECONDS, SECONDS_PER_MEGABYTE = 1.2, 0.5
LEAST_BYTES, BYTES_PER_BYTE = 200 * limits.MEGABYTE, 30
# A short file first gets this much, which is enough for most, and so need not wait behind large
# jobs.
SHORT_FILE_BYTES = 4 * limits.MEGABYTE
FIRST_BYTES = 120 * limits.MEGABYTE


def isolated(parse: Callable[[], T], field: str, size: int = 0) -> T:
    """`parse` goes through `size` bytes. It must pickle, and starts sooner without Polars."""
    if limits.in_force(limits.PARSER_SECONDS) > limits.PARSER_SECONDS:
        return parse()  # the user's own file, on their own machine
    job = pickle.dumps((parse, field))
    seconds = LEAST_SECONDS + SECONDS_PER_MEGABYTE * size / limits.MEGABYTE
    run = partial(_run, job, field, seconds)
    memory = min(LEAST_BYTES + BYTES_PER_BYTE * size, limits.PARSER_BYTES)
    result: T
    result, problems = (size <= SHORT_FILE_BYTES and _first_try(run)) or run(memory)
    if problems:
        raise Refusal(*problems)
    return result


def _first_try(run: Callable[[int], Outcome]) -> Outcome | None:
    with suppress(subprocess.CalledProcessError):
        result, problems = run(FIRST_BYTES)
        # A parser that is short of memory may also call the file damaged.
        if not any(problem.variant in ("memory", "damaged") for problem in problems):
            return result, problems
    return None


def _run(job: bytes, field: str, seconds: float, memory: int) -> Outcome:
    """`seconds` are the processor's: by the clock, a crowded machine would fail any file."""
    effort.expect("parser", memory)
    try:
        reply = subprocess.run(
            [sys.executable, "-P", "-m", __name__, str(memory), str(seconds)],
            input=job,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # warnings may quote the file
            # On a machine of many cores, their threads alone would pass the limit on memory.
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "POLARS_MAX_THREADS": "1"},
            timeout=limits.PARSER_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise past_limit("slow_file", limits.PARSER_SECONDS, field) from None
    if sys.platform == "linux" and reply.returncode == -signal.SIGPROF:
        raise unreadable("damaged", field)
    reply.check_returncode()
    outcome: Outcome = pickle.loads(reply.stdout)
    return outcome


def _answer(memory: int, seconds: float) -> bytes:
    parse, field = pickle.load(sys.stdin.buffer)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
        signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        return pickle.dumps((parse(), ()))
    except Refusal as refusal:
        return pickle.dumps((None, refusal.problems))
    except MemoryError:
        pass  # leaving the block frees what the parser held
    too_large = past_limit("memory", memory // limits.MEGABYTE, field)
    return pickle.dumps((None, too_large.problems))


if __name__ == "__main__":
    sys.stdout.buffer.write(_answer(int(sys.argv[1]), float(sys.argv[2])))
