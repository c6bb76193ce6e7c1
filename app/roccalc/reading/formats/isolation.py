"""Runs a parser in a process of its own, where a file can crash or exhaust it without harm.

Data travels through pipes and never touches the disk.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from roccalc import effort, limits
from roccalc.errors import Problem, Refusal, past_limit

T = TypeVar("T")
Outcome = tuple[Any, tuple[Problem, ...]]

# Only the parser can tell what a file unpacks to. A short one first gets this much, which is
# enough for most, and so need not wait behind large jobs.
SHORT_FILE_BYTES = 2 * limits.MEGABYTE
FIRST_BYTES = 120 * limits.MEGABYTE
# Of the processor: by the clock, a crowded machine would make any file a large one.
FIRST_SECONDS = 3


def isolated(parse: Callable[[], T], field: str) -> T:
    """`parse` must pickle, and starts sooner if its module does not import Polars."""
    if limits.in_force(limits.PARSER_SECONDS) > limits.PARSER_SECONDS:
        return parse()  # the user's own file, on their own machine
    job = pickle.dumps((parse, field))
    result: T
    result, problems = _first_try(job) or _full_try(job, field)
    if problems:
        raise Refusal(*problems)
    return result


def _first_try(job: bytes) -> Outcome | None:
    if len(job) <= SHORT_FILE_BYTES:
        with suppress(subprocess.SubprocessError):
            result, problems = _run(job, FIRST_BYTES, FIRST_SECONDS)
            # A parser that is short of memory may also call the file damaged.
            if not any(problem.variant in ("memory", "damaged") for problem in problems):
                return result, problems
    return None


def _full_try(job: bytes, field: str) -> Outcome:
    try:
        return _run(job, limits.PARSER_BYTES)
    except subprocess.TimeoutExpired:
        raise past_limit("slow_file", limits.PARSER_SECONDS, field) from None


def _run(job: bytes, memory: int, processor_seconds: int = 0) -> Outcome:
    effort.expect("parser", memory)
    reply = subprocess.run(
        [sys.executable, "-P", "-m", __name__, str(memory), str(processor_seconds)],
        input=job,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # warnings may quote the file
        # On a machine of many cores, their threads alone would pass the limit on memory.
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "POLARS_MAX_THREADS": "1"},
        timeout=limits.PARSER_SECONDS,
        check=True,
    )
    outcome: Outcome = pickle.loads(reply.stdout)
    return outcome


def _answer(memory: int, processor_seconds: int) -> bytes:
    parse, field = pickle.load(sys.stdin.buffer)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
        if processor_seconds:
            resource.setrlimit(resource.RLIMIT_CPU, (processor_seconds, processor_seconds))
    try:
        return pickle.dumps((parse(), ()))
    except Refusal as refusal:
        return pickle.dumps((None, refusal.problems))
    except MemoryError:
        pass  # leaving the block frees what the parser held
    too_large = past_limit("memory", memory // limits.MEGABYTE, field)
    return pickle.dumps((None, too_large.problems))


if __name__ == "__main__":
    sys.stdout.buffer.write(_answer(*map(int, sys.argv[1:])))
