"""Numbers as each language writes them. Babel is for output only: it misreads typed numbers.

The marks and the percent sign's place come from Babel. Its own formatting takes 15 µs a number,
which for the thousand numbers of a page would be most of the page's time.
"""

import math
import re
from functools import cached_property
from typing import Literal

import numpy as np
from babel import Locale
from babel.numbers import get_decimal_symbol, get_group_symbol

from roccalc.data.numerals import serialize_number
from roccalc.stats.sweep import Floats, Integers

# These have as many decimals as their value needs. "points" are percentage points.
Scale = Literal["fixed", "percent", "points", "ratio", "tenths"]
Style = Scale | Literal["amount", "count", "exact", "p_value", "score"]

MINUS = "−"
# From here on, floats no longer hold every digit that plain notation would show.
HUGE = 1e16
MOST_PLACES = 12
# So that 0.1235, which as a float lies just below itself, still rounds up.
JUST_OVER_HALF = 0.5 + 1e-9
SMALL_COUNTS = np.array([*map(str, range(1000))], dtype=object)


class Formats:
    def __init__(self, locale: Locale) -> None:
        self.decimal_mark = get_decimal_symbol(locale)
        self._group_mark = get_group_symbol(locale)
        pattern = locale.percent_formats[None]
        self._before_percent, self._after_percent = pattern.prefix[0], pattern.suffix[0]

    def show(self, value: float, style: Style) -> str:
        return str(getattr(self, style)(value))

    def interval(self, value: float, low: float, high: float, style: Style) -> tuple[str, str, str]:
        """With enough digits for the ends to differ, and so that neither rounds to 0 or to 1."""
        if style not in ("fixed", "percent", "points", "ratio", "tenths"):
            return self.show(value, style), self.show(low, style), self.show(high, style)
        places = _places(value, style)
        while places < MOST_PLACES and low < high and _are_blurred(low, high, places, style):
            places += 1
        is_widened = places > _places(value, style)

        def written(bound: float) -> str:
            if style == "ratio" and not is_widened:
                return self.ratio(bound)
            return self._scaled(bound, _revealing(bound, places, style), style)

        return written(value), written(low), written(high)

    def fixed(self, value: float, places: int | None = None) -> str:
        """An area or a coefficient."""
        return self._scaled(value, _places(value, "fixed") if places is None else places, "fixed")

    def percent(self, value: float) -> str:
        """A rate."""
        return self._scaled(value, _places(value, "percent"), "percent")

    def percents(self, values: Floats, undefined: str = "") -> list[str]:
        """`percent` for many rates at once."""
        is_plain = (values >= 0.01) & (values < 0.999)
        tenths = (np.where(is_plain, values, 0) * 1000 + JUST_OVER_HALF).astype(np.int64)
        texts: list[str] = self._tenths_of_percent[tenths].tolist()
        for index in np.flatnonzero(~is_plain & (values != 0)).tolist():
            value = float(values[index])
            texts[index] = undefined if math.isnan(value) else self.percent(value)
        return texts

    def points(self, value: float) -> str:
        """A difference of rates, without its unit."""
        return self._scaled(value, _places(value, "points"), "points")

    def ratio(self, value: float) -> str:
        return self._scaled(value, _places(value, "ratio"), "ratio")

    def tenths(self, value: float) -> str:
        return self._scaled(value, 1, "tenths")

    def precise(self, value: float) -> str:
        """A term of a calculation step, with enough digits for the step to add up."""
        return self._scaled(value, _trimmed(value, max(_significant(value, 6), 3), 3), "fixed")

    def level(self, value: float) -> str:
        """A proportion that the visitor chose, such as 95% or 99.5%, with just its own digits."""
        digits = f"{100 * value:.13f}".rstrip("0").rstrip(".")
        return self._as_percent(digits.replace(".", self.decimal_mark))

    def count(self, value: int) -> str:
        if 0 <= value < 1000:
            return str(value)
        return f"{value:,}".replace(",", self._group_mark).replace("-", MINUS)

    def counts(self, values: Integers) -> list[str]:
        """`count` for many at once."""
        if values.max(initial=0) < len(SMALL_COUNTS):
            return list(SMALL_COUNTS[values].tolist())
        return list(map(self.count, values.tolist()))

    def amount(self, value: float) -> str:
        """A cost: decimals only where there are any."""
        return self._scaled(value, _trimmed(value, _places(value, "fixed"), 0), "fixed")

    def exact(self, value: float) -> str:
        """Every digit, in a form that reads back as the same number."""
        text = serialize_number(value).replace(".", self.decimal_mark)
        return MINUS + text[1:] if value < 0 else text

    def score(self, value: float) -> str:
        """An observed score that no one will use as a threshold."""
        return self.exact(float(f"{value:.5g}") if abs(value) < 1e5 else float(round(value)))

    def tick(self, value: float) -> str:
        """A round number on an axis, without the noise of its arithmetic."""
        text = f"{value:.11g}" if value == 0 or 1e-4 <= abs(value) < 1e7 else f"{value:.10e}"
        text = re.sub(r"\.?0*e\+?(-?)0*", r"e\1", text)
        return text.replace(".", self.decimal_mark).replace("-", MINUS)

    def p_value(self, value: float) -> str:
        return f"< {self.fixed(0.001, 3)}" if value < 0.001 else self.fixed(value, 3)

    def p_statement(self, value: float) -> str:
        shown = self.p_value(value)
        return f"p {shown if shown.startswith('<') else '= ' + shown}".replace(" ", "\u00a0")

    @cached_property
    def _tenths_of_percent(self) -> np.ndarray:
        return np.array([self._scaled(k / 1000, 3, "percent") for k in range(1001)], dtype=object)

    def _scaled(self, value: float, places: int, style: Scale) -> str:
        """`places` count in the value itself, also where it is shown times 100."""
        if abs(value) >= HUGE:
            return self.exact(float(f"{value:.3e}"))
        units = _units(value, places)
        shown_places = places - 2 if style in ("percent", "points") else places
        if shown_places > 0:
            whole, fraction = divmod(abs(units), 10**shown_places)
            digits = str(whole) if whole < 1000 else self.count(whole)
            digits += f"{self.decimal_mark}{fraction:0{shown_places}}"
        else:
            digits = self.count(abs(units) * 10**-shown_places)
        sign = MINUS if units < 0 else ""
        return sign + (self._as_percent(digits) if style == "percent" else digits)

    def _as_percent(self, digits: str) -> str:
        return f"{self._before_percent}{digits}{self._after_percent}"


def _places(value: float, style: Scale) -> int:
    """Three, which for a rate is one decimal, and more where that would hide the figure."""
    if style == "tenths":
        return 1
    if style == "ratio":
        places = _significant(value, 3)
        return places - 1 if abs(_units(value, places)) == 1000 else places
    if 0 < abs(value) < 0.01:
        return _trimmed(value, _significant(value, 2), 3)
    return _revealing(value, 3, style) if 0.999 < abs(value) < 1 else 3


def _are_blurred(low: float, high: float, places: int, style: Scale) -> bool:
    """A ratio's interval is read against 1, so near it a few more digits count."""
    ends = _units(low, places), _units(high, places)
    if style != "ratio":
        return ends[0] == ends[1]
    hides_its_side = 10**places in ends and 1 not in (low, high) and ends[1] - ends[0] < 1_000
    return ends[1] - ends[0] < 5 or hides_its_side


def _revealing(value: float, places: int, style: Scale) -> int:
    """As many more places as it takes to show that the value is neither 0 nor quite perfect."""
    if style == "tenths" or abs(value) < 10**-MOST_PLACES:
        return places
    while (
        places <= MOST_PLACES + 3
        and abs(value) < 1
        and abs(_units(value, places)) in (0, 10**places)
    ):
        places += 1
    return places


def _significant(value: float, digits: int) -> int:
    size = math.floor(math.log10(abs(value))) if value else 0
    return min(digits - 1 - size, MOST_PLACES)


def _trimmed(value: float, places: int, fewest: int) -> int:
    while places > fewest and abs(value) < HUGE and _units(value, places) % 10 == 0:
        places -= 1
    return places


def _units(value: float, places: int) -> int:
    """In units of the last place. Halves go away from zero, as in a spreadsheet."""
    size = abs(value)
    if places < 0:
        units = int(size / 10**-places + JUST_OVER_HALF)
    else:
        one: int = 10**places
        whole = int(size)
        units = whole * one + int((size - whole) * one + JUST_OVER_HALF)
        if units == one and size < 1 and places > 3 + MOST_PLACES:
            units -= 1
    return -units if value < 0 else units
