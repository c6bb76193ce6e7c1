"""Numbers as each language writes them. Babel is for output only: it misreads typed numbers."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

from babel import Locale
from babel.numbers import format_decimal, format_percent, get_decimal_symbol

from app.reading.cells import spell

# Halves go away from zero, as in a spreadsheet; Babel alone would send them to the even digit.
ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)
# From here on, floats no longer hold every digit that plain notation would show.
HUGE = 1e16


class Formats:
    STYLES = ("fixed", "percent", "level", "count", "amount", "exact", "p_value", "p_statement")

    def __init__(self, locale: Locale) -> None:
        self._locale = locale
        self.decimal_mark = get_decimal_symbol(locale)
        # The locale's own pattern knows where the sign goes: 88.9%, %88,9, 88,9 %.
        self._percent_pattern = locale.percent_formats[None].pattern.replace("0", "0.0")
        # A page shows the same thousand rates again and again, and Babel takes 9 µs for each.
        self._rounded_percent = lru_cache(maxsize=4096)(self._format_rounded_percent)

    def fixed(self, value: float, places: int = 3) -> str:
        """An area or a coefficient."""
        if abs(value) >= HUGE:
            return self.exact(float(f"{value:.3e}"))
        return format_decimal(_rounded(value, places), f"#,##0.{'0' * places}", self._locale)

    def tenths(self, value: float) -> str:
        return self.fixed(value, 1)

    def percent(self, value: float) -> str:
        """A rate."""
        return self._rounded_percent(_rounded(value, 3))

    def level(self, value: float) -> str:
        """A share that the visitor chose, such as 95% or 99.5%, with just its own digits."""
        return format_percent(Decimal(repr(value)), locale=self._locale, decimal_quantization=False)

    def count(self, value: int) -> str:
        return format_decimal(value, locale=self._locale)

    def amount(self, value: float) -> str:
        """A cost, or a number of pairs with a half in it: decimals only where there are any."""
        if abs(value) >= HUGE:
            return self.fixed(value)
        return format_decimal(_rounded(value, 3), locale=self._locale)

    def exact(self, value: float) -> str:
        """A threshold: every digit, in a form that reads back as the same number."""
        return spell(value).replace(".", self.decimal_mark)

    def tick(self, value: float) -> str:
        """A round number on an axis, without the noise of its arithmetic."""
        text = f"{value:.11g}" if value == 0 or 1e-4 <= abs(value) < 1e7 else f"{value:.10e}"
        return re.sub(r"\.?0*e\+?(-?)0*", r"e\1", text).replace(".", self.decimal_mark)

    def p_value(self, value: float) -> str:
        return f"< {self.fixed(0.001)}" if value < 0.001 else self.fixed(value)

    def p_statement(self, value: float) -> str:
        shown = self.p_value(value)
        return f"p {shown if shown.startswith('<') else '= ' + shown}".replace(" ", "\u00a0")

    def _format_rounded_percent(self, value: Decimal) -> str:
        return format_percent(value, self._percent_pattern, self._locale)


def _rounded(value: float, places: int) -> Decimal:
    step = Decimal(1).scaleb(-places)
    rounded = ROUNDING.quantize(Decimal(repr(float(value))), step)
    if abs(rounded) == 1 and abs(value) < 1:
        return rounded - step * rounded  # short of perfect never shows as perfect
    return rounded if rounded else abs(rounded)
