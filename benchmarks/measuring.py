"""Timing, peak memory, and tables of both."""

import re
import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

Work = Callable[[], object]


def median_ms(*works: Work, rounds: int = 9, warms_up: bool = True) -> list[float]:
    """The works take turns, so that drift hits them alike."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(warms_up + rounds):
        for work, taken in zip(works, times, strict=True):
            start = time.perf_counter()
            work()
            taken.append(1000 * (time.perf_counter() - start))
    return [statistics.median(taken[warms_up:]) for taken in times]


def memory_mb(process: int | str, field: str = "VmRSS") -> float:
    """Linux only."""
    status = Path(f"/proc/{process}/status").read_text()
    return int(re.findall(rf"{field}:\s+(\d+)", status)[0]) / 1024


def memory_with_children_mb(process: int) -> float:
    """Of a child only what is its own: it shares the libraries, and at first everything."""
    total = memory_mb(process)
    for listing in Path(f"/proc/{process}/task").glob("*/children"):
        with suppress(OSError, IndexError):  # it has just ended
            for child in listing.read_text().split():
                if b"-m" in Path(f"/proc/{child}/cmdline").read_bytes().split(b"\0"):
                    total += memory_mb(child, "RssAnon")
    return total


def reset_peak(process: int | str) -> None:
    Path(f"/proc/{process}/clear_refs").write_text("5")


def peak_mb(work: Work, process: int | str = "self") -> float:
    """The most memory that the process holds at any time during the work."""
    reset_peak(process)
    work()
    return memory_mb(process, "VmHWM")


def print_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}", flush=True)
    for row in rows:
        cells = (f"{cell:,.1f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)


def print_races(title: str, races: Iterable[tuple[str, Work, str, Work, float]]) -> None:
    """Each race is our work, a peer's, and how many times faster ours is meant to be."""

    def row(name: str, ours: Work, peer: str, theirs: Work, goal: float) -> Sequence[object]:
        our_ms, their_ms = median_ms(ours, theirs)
        verdict = "" if their_ms / our_ms >= goal else " **missed**"
        return name, our_ms, peer, their_ms, f"{their_ms / our_ms:.2f}×", f"{goal:.2g}×{verdict}"

    print_table(title, ("Work", "ms", "Peer", "ms", "Faster", "Goal"), (row(*r) for r in races))
