"""Numbers as each language writes them. Babel is for output only: it misreads typed numbers.

The marks and the percent sign's place come from Babel. Its own formatting takes 15 µs a number,
which for the thousand numbers of a page would be most of the page's time.
"""

import re

from babel import Locale
from babel.numbers import get_decimal_symbol, get_group_symbol

from roccalc.reading.cells import serialize_number

# From here on, floats no longer hold every digit that plain notation would show.
HUGE = 1e16
# So that 0.1235, which as a float lies just below itself, still rounds up.
JUST_OVER_HALF = 0.5 + 1e-9


class Formats:
    STYLES = ("fixed", "percent", "level", "count", "amount", "exact", "p_value", "p_statement")

    def __init__(self, locale: Locale) -> None:
        self.decimal_mark = get_decimal_symbol(locale)
        self._group_mark = get_group_symbol(locale)
        pattern = locale.percent_formats[None]
        self._before_percent, self._after_percent = pattern.prefix[0], pattern.suffix[0]

    def fixed(self, value: float, places: int = 3) -> str:
        """An area or a coefficient."""
        if abs(value) >= HUGE:
            return self.exact(float(f"{value:.3e}"))
        units = _rounded(value, places)
        return self._sign(value, units) + self._digits(units, places)

    def tenths(self, value: float) -> str:
        return self.fixed(value, 1)

    def percent(self, value: float) -> str:
        """A rate."""
        units = _rounded(value, 3)
        return self._sign(value, units) + self._as_percent(self._digits(units, 1))

    def level(self, value: float) -> str:
        """A share that the visitor chose, such as 95% or 99.5%, with just its own digits."""
        digits = f"{100 * value:.13f}".rstrip("0").rstrip(".")
        return self._as_percent(digits.replace(".", self.decimal_mark))

    def count(self, value: int) -> str:
        return f"{value:,}".replace(",", self._group_mark)

    def amount(self, value: float) -> str:
        """A cost: decimals only where there are any."""
        text = self.fixed(value)
        return text if "e" in text else text.rstrip("0").removesuffix(self.decimal_mark)

    def exact(self, value: float) -> str:
        """A threshold: every digit, in a form that reads back as the same number."""
        return serialize_number(value).replace(".", self.decimal_mark)

    def tick(self, value: float) -> str:
        """A round number on an axis, without the noise of its arithmetic."""
        text = f"{value:.11g}" if value == 0 or 1e-4 <= abs(value) < 1e7 else f"{value:.10e}"
        return re.sub(r"\.?0*e\+?(-?)0*", r"e\1", text).replace(".", self.decimal_mark)

    def p_value(self, value: float) -> str:
        return f"< {self.fixed(0.001)}" if value < 0.001 else self.fixed(value)

    def p_statement(self, value: float) -> str:
        shown = self.p_value(value)
        return f"p {shown if shown.startswith('<') else '= ' + shown}".replace(" ", "\u00a0")

    def _digits(self, units: int, places: int) -> str:
        whole, fraction = divmod(units, 10**places)
        return (
            f"{whole if whole < 1000 else self.count(whole)}{self.decimal_mark}{fraction:0{places}}"
        )

    def _as_percent(self, digits: str) -> str:
        return f"{self._before_percent}{digits}{self._after_percent}"

    def _sign(self, value: float, units: int) -> str:
        return "-" if value < 0 and units else ""


def _rounded(value: float, places: int) -> int:
    """The size in units of the last place. Halves go away from zero, as in a spreadsheet."""
    one: int = 10**places
    size = abs(value)
    whole = int(size)
    units = whole * one + int((size - whole) * one + JUST_OVER_HALF)
    # Short of perfect never shows as perfect.
    return units - 1 if units == one and size < 1 else units
