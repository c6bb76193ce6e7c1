"""Scores that carry their class in their last bit, so that a sort of values orders the cases.

Such a sort uses SIMD, and is several times faster than an argsort. Below 1, a float's highest
exponent bit is zero, which leaves room to shift all others by one. No bit of a score is lost.
"""

import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

SIGN = np.uint64(1 << 63)
# Keeps the tag of a zero from being a subnormal number, which some processes flush to zero.
SMALLEST_NORMAL = np.uint64(1 << 52)
WORTH_A_THREAD = 100_000


def scale_below_one(scores: NDArray[np.float64]) -> float:
    """A power of two, by which multiplying is exact."""
    largest = max(scores.max(initial=0), -scores.min(initial=0))
    return math.ldexp(1, -max(math.frexp(largest)[1], 0))


def tag(
    scores: NDArray[np.float64], is_positive: NDArray[np.bool_], scale: float
) -> NDArray[np.float64]:
    """They sort as `scores * scale` does. FloatingPointError if a score is too small for that."""
    with np.errstate(under="raise"):
        keys = scores * scale
    keys += 0.0  # turns −0.0 into 0.0
    bits = keys.view(np.uint64)
    signs = bits & SIGN
    bits <<= 1
    bits += SMALLEST_NORMAL
    bits |= signs
    bits |= is_positive
    return keys


def sort(keys: NDArray[np.float64]) -> None:
    """In place. Of many keys, the lower and the upper half are sorted side by side."""
    if len(keys) < WORTH_A_THREAD:
        keys.sort()
        return
    middle = len(keys) // 2
    keys.partition(middle)
    with ThreadPoolExecutor(1) as other:
        lower = other.submit(keys[:middle].sort)
        keys[middle:].sort()
    lower.result()


def untag(keys: NDArray[np.float64], scale: float) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Scores and classes. The scores take the place of the keys."""
    bits = keys.view(np.uint64)
    is_positive = (bits.astype(np.uint8) & 1).view(np.bool_)
    signs = bits & SIGN
    bits ^= signs
    bits -= SMALLEST_NORMAL
    bits >>= 1
    bits |= signs
    keys /= scale
    return keys, is_positive
