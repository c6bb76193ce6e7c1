"""How soon a hostile file is answered, and in how much memory. The goal is 2 s.

`python -m benchmarks.hostile ods` tries only the files with that word in their names.
"""

import resource
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from benchmarks.hostile_files import makers
from benchmarks.measuring import memory_mb, print_table, reset_peak
from benchmarks.reading import read
from roccalc.errors import Refusal


def answer(file: bytes) -> tuple[str, str, str, int]:
    """The outcome, the seconds by the clock and of the processor, and the peak MB."""
    reset_peak("self")
    idle, start, used = memory_mb("self"), time.perf_counter(), time.process_time()
    try:
        read({"table": file, "label_column": "label", "score_column": "score"})
        outcome = "read"
    except Refusal as refusal:
        outcome = refusal.problems[0].key
    seconds, parser = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    used = time.process_time() - used + parser.ru_utime + parser.ru_stime
    peak = max(memory_mb("self", "VmHWM") - idle, parser.ru_maxrss / 1024)
    return outcome, f"{seconds:.2f}", f"{used:.2f}", round(peak)


def rows(words: Sequence[str]) -> Iterator[Sequence[object]]:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        for name, make in makers():
            if not words or any(word in name for word in words):
                file = make()
                yield name, f"{len(file) // 1024:,}", *fresh.submit(answer, file).result()


if __name__ == "__main__":
    headings = ("File", "kB", "Answer", "Seconds", "Of the processor", "Peak MB")
    print_table("Hostile files", headings, rows(sys.argv[1:]))
