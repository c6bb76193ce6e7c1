"""Memory for data that wait: for a slow line, or for their turn."""

from threading import RLock
from typing import Self

from roccalc import limits

# Up to what size a claim may fill which share, so that large ones never crowd out smaller ones.
SHARES = ((256 * 1024, 1.0), (8 * limits.MEGABYTE, 0.9))
LARGE_SHARE = 0.75


class Room:
    def __init__(self, size: int) -> None:
        self.size, self.used = size, 0
        # Reentrant, as the collector may release a claim at any point.
        self.lock = RLock()


class Claim:
    """A part of a room. It is given back at the latest when nothing refers to it."""

    def __init__(self, room: Room) -> None:
        self._room, self._size = room, 0

    def grow_to(self, size: int, ranked_as: int = 0) -> bool:
        """Whether there was room. `ranked_as` is the size of the whole, if this is a part."""
        room, rank = self._room, max(size, ranked_as)
        share = next((share for most, share in SHARES if rank <= most), LARGE_SHARE)
        with room.lock:
            more = max(size - self._size, 0)
            # Whatever the other limits allow must fit into an empty room.
            if more and room.used > self._size and room.used + more > share * room.size:
                return False
            room.used += more
            self._size += more
        return True

    def release(self) -> None:
        with self._room.lock:
            self._room.used -= self._size
            self._size = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def __del__(self) -> None:
        self.release()
