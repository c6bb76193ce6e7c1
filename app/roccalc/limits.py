"""Every limit that a visitor can meet. docs/input.md states them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

MEGABYTE = 1024 * 1024

REQUEST_BYTES = 64 * MEGABYTE
# Decoding a urlencoded body takes about 80 times its size in memory; multipart does not.
URLENCODED_BYTES = 1 * MEGABYTE

ROWS = 2_000_000
COLUMNS = 1_000
# Keeps twice the number of pairs within a 64-bit integer.
GROUPED_CASES = 2_000_000_000
TYPED_COUNT = 10**12
# Fisher's test sums over some 80 standard deviations of possible tables.
EXACT_TEST_COUNT = 10**10
CURVES = 12
MARKERS = 100
# Rows times markers. Each value takes up to 60 bytes in the result.
MARKER_VALUES = 15_000_000
TERMS = 30
# Rows times terms. The fits of a model this large take several seconds.
MODEL_VALUES = 6_000_000
CLASSES = 50
MODELS = 50
GRID_THRESHOLDS = 100_000
COST = 10**12
UNPACKED_BYTES = 256 * MEGABYTE
# From A1 to a sheet's last value.
WORKBOOK_CELLS = 10_000_000
WORKBOOK_SHEETS = 100
WORKBOOK_PARTS = 10_000
# Each takes up to 70 bytes in Python, for as few as 2 in the text.
JSON_VALUES = 10_000_000
# For the process that reads a file on which its parser could crash.
PARSER_BYTES = 1024 * MEGABYTE
PARSER_SECONDS = 15
# Entries in the parts that describe a file, such as styles or a footer, which are read one by one.
INDEX_ENTRIES = 2_000_000

REPLICATES = 10_000
REPLICATES_TIMES_ROWS = 200_000_000

LISTED_ENTRIES = 1_000
QUOTED_CHARACTERS = 40
NAME_CHARACTERS = 200
UNBROKEN_CHARACTERS = 1_000_000
PERMALINK_CHARACTERS = 2_000
# Browsers lay a textarea out slowly, so longer text travels as an attachment.
TEXTAREA_CHARACTERS = 100_000
COMMENT_NAME_CHARACTERS = 80
COMMENT_CHARACTERS = 2_000
COMMENTS_PER_HOUR = 5
REACTIONS_PER_HOUR = 20
WAITING_COMMENTS = 1_000
SHOWN_COMMENTS = 50

# In each worker, whether they are being received, computed or sent.
OPEN_REQUESTS = 1_000
STALL_SECONDS = 30
# For how long a link's reply is given to further readers. The privacy page states it.
SHARED_SECONDS = 30

# Without script, a page can carry this much data to the next request in a hidden field.
CARRIED_BYTES = 1 * MEGABYTE

_UNLIMITED = 2**60
_are_lifted = ContextVar("limits_are_lifted", default=False)


def in_force(limit: int) -> int:
    """A limit that only protects the server: itself there, and none on the user's own machine."""
    return _UNLIMITED if _are_lifted.get() else limit


@contextmanager
def lifted() -> Iterator[None]:
    token = _are_lifted.set(True)
    try:
        yield
    finally:
        _are_lifted.reset(token)
