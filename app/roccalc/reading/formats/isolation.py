"""Runs a parser in a process of its own, where a file can crash or exhaust it without harm.

Data travels through pipes and never touches the disk.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import TypeVar

from roccalc import limits
from roccalc.errors import Refusal, past_limit

T = TypeVar("T")


def isolated(parse: Callable[[], T], field: str) -> T:
    """`parse` must pickle, and starts sooner if its module does not import Polars."""
    if limits.in_force(limits.PARSER_SECONDS) > limits.PARSER_SECONDS:
        return parse()  # the user's own file, on their own machine
    try:
        reply = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps((parse, field)),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # warnings may quote the file
            # On a machine of many cores, their threads alone would pass the limit on memory.
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "POLARS_MAX_THREADS": "1"},
            timeout=limits.PARSER_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise past_limit("slow_file", limits.PARSER_SECONDS, field) from None
    result: T
    result, problems = pickle.loads(reply.stdout)
    if problems:
        raise Refusal(*problems)
    return result


def _answer() -> bytes:
    parse, field = pickle.load(sys.stdin.buffer)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (limits.PARSER_BYTES, limits.PARSER_BYTES))
    try:
        return pickle.dumps((parse(), ()))
    except Refusal as refusal:
        return pickle.dumps((None, refusal.problems))
    except MemoryError:
        pass  # leaving the block frees what the parser held
    too_large = past_limit("memory", limits.PARSER_BYTES // limits.MEGABYTE, field)
    return pickle.dumps((None, too_large.problems))


if __name__ == "__main__":
    sys.stdout.buffer.write(_answer())
