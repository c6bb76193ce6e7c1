"""Estimates, thresholds and messages as text in one language."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from babel.lists import format_list

from roccalc import limits
from roccalc.data.names import is_limit, tidy
from roccalc.data.remarks import Remark
from roccalc.errors import Message, Problem
from roccalc.report.formats import Style
from roccalc.report.languages import Language
from roccalc.report.names import MEASURE_STYLES
from roccalc.report.words import Words
from roccalc.stats.estimate import Estimate
from roccalc.stats.sweep import Integers, Sweep
from roccalc.stats.thresholds import shortest_at, shortest_threshold

SIGNS = {"higher": "≥", "lower": "≤"}


@dataclass(frozen=True)
class Headline:
    """A result's main figure, for its first card, for previews and for screen readers."""

    name: str
    value: str
    note: str = ""

    def joined(self, separator: str) -> str:
        return separator.join(filter(None, (self.name, self.value, self.note)))


class Phrases:
    """A code without words shows as the code. A test finds it before a visitor does."""

    def __init__(self, language: Language, words: Words) -> None:
        self.language, self.formats, self._words = language, language.formats, words
        self.gettext, self.ngettext = language.gettext, language.ngettext
        # The tables and figures that `cite` has numbered, in order.
        self.tables: dict[str, str] = {}
        self.figures: dict[str, str] = {}

    def afresh(self) -> "Phrases":
        """For one manuscript, which numbers its tables and figures from 1."""
        return Phrases(self.language, self._words)

    def table(self, name: str) -> str:
        """Such as "Table 1". They are numbered as the paragraphs first mention them."""
        label = self.gettext("Table %(number)s", number=len(self.tables) + 1)
        return self.tables.setdefault(name, label.replace(" ", "\u00a0"))

    def figure(self, name: str) -> str:
        label = self.gettext("Figure %(number)s", number=len(self.figures) + 1)
        return self.figures.setdefault(name, label.replace(" ", "\u00a0"))

    def cite(self, sentence: str, *, table: str = "", figure: str = "") -> str:
        """Ends the sentence with "(Table 1, Figure 2)", within its last brackets if it can."""
        labels = ", ".join(
            filter(None, (table and self.table(table), figure and self.figure(figure)))
        )
        if not labels:
            return sentence
        stem = sentence.removesuffix(".")
        return f"{stem[:-1]}; {labels})." if stem.endswith(")") else f"{stem} ({labels})."

    def listed(self, items: Iterable[str]) -> str:
        return format_list(list(items), locale=self.language.locale)

    def quoted(self, name: str) -> str:
        """A name of the visitor's, whole."""
        return self.gettext("“%(name)s”", name=tidy(name))

    def value(self, estimate: Estimate, style: Style = "fixed") -> str:
        return self.parts(estimate, style)[0]

    def interval(self, estimate: Estimate, style: Style = "fixed") -> str:
        """The bounds, or why there are none."""
        return self.parts(estimate, style)[1]

    def parts(self, estimate: Estimate, style: Style = "fixed") -> tuple[str, str]:
        if estimate.value is None and estimate.low is not None:
            return "∞", self.span(self.formats.show(estimate.low, style), "∞")
        if estimate.value is None:
            is_infinite = estimate.reason in ("infinite", "certain_miss", "empty_band")
            return "∞" if is_infinite else self.gettext("undefined"), self.reason(estimate)
        if estimate.low is None or estimate.high is None:
            return self.formats.show(estimate.value, style), self.reason(estimate)
        value, low, high = self.formats.interval(estimate.value, estimate.low, estimate.high, style)
        return value, self.span(low, high, has_minus=estimate.low < 0)

    def span(self, low: str, high: str, *, has_minus: bool = False) -> str:
        """A dash beside a minus sign is hard to read."""
        return (
            self.gettext("%(low)s to %(high)s", low=low, high=high)
            if has_minus
            else f"{low}–{high}"
        )

    def measure(self, measures: object, name: str) -> str:
        """One measure of a 2×2 table, in its own style."""
        return self.value(getattr(measures, name), MEASURE_STYLES[name])

    def with_unit(self, value: str, style: Style) -> str:
        return (
            self.gettext("%(value)s percentage points", value=value) if style == "points" else value
        )

    def reason(self, estimate: Estimate) -> str:
        code = estimate.reason
        return self.gettext(self._words.reasons.get(code, code)) if code else ""

    def method(self, estimate: Estimate) -> str:
        code = estimate.method
        return self.gettext(self._words.methods.get(code, code)) if code else ""

    def field(self, name: str) -> str:
        return self.gettext(self._words.fields[name]) if name in self._words.fields else quote(name)

    def ci(self, confidence: float) -> str:
        """German joins the level to its word: 95-%-KI."""
        level = self.formats.level(confidence).replace("\u00a0", "-")
        return self.gettext("%(level)s CI", level=level)

    def bounds(self, estimate: Estimate, confidence: float, style: Style = "fixed") -> str:
        """Such as "95% CI 0.592–0.997", or why there is none."""
        interval = self.interval(estimate, style)
        return interval if estimate.low is None else f"{self.ci(confidence)} {interval}"

    def estimate(self, estimate: Estimate, confidence: float, style: Style = "fixed") -> str:
        """Such as "0.960 (95% CI 0.592–0.997)"."""
        value = self.with_unit(self.value(estimate, style), style)
        bounds = self.bounds(estimate, confidence, style)
        return f"{value} ({bounds})" if bounds else value

    def headline(
        self, name: str, estimate: Estimate, confidence: float = 0.95, style: Style = "fixed"
    ) -> Headline:
        return Headline(name, self.value(estimate, style), self.bounds(estimate, confidence, style))

    def cut_off(self, threshold: float, *sweeps: Sweep) -> str:
        """In as few digits as flag the same cases in all these data. The field accepts it."""
        for word in filter(None, (sweep.words.get(threshold) for sweep in sweeps)):
            return self._with_own_mark(word) if is_limit(word) else word
        return self.formats.exact(shortest_threshold(threshold, sweeps))

    def cut_offs(self, sweep: Sweep, points: Integers) -> list[str | None]:
        """`cut_off` for the scores at many points. Where nobody is flagged, there is none."""
        scores = sweep.thresholds[points].tolist() if sweep.words else shortest_at(sweep, points)
        written = (lambda t: self.cut_off(t, sweep)) if sweep.words else self.formats.exact
        return [None if math.isnan(score) else written(score) for score in scores]

    def threshold(self, threshold: float | None, *sweeps: Sweep) -> str:
        if threshold is None or threshold != threshold:
            return self.gettext("“all negative”")
        sign, cut_off = SIGNS[sweeps[0].direction], self.cut_off(threshold, *sweeps)
        if (sign, cut_off[0]) in (("≥", ">"), ("≤", "<")):  # a detection limit says it all
            sign, cut_off = cut_off[0], cut_off[1:]
        return f"{sign}\u00a0{cut_off}"

    def quoted_list(
        self, names: Iterable[str], style: Literal["standard", "or"] = "standard"
    ) -> str:
        quoted = [self.gettext("“%(name)s”", name=quote(name)) for name in names]
        return format_list(quoted, style, locale=self.language.locale)

    def say(self, message: Message | Remark) -> str:
        if isinstance(message, Remark):
            return self._remark(message)
        details = {name: self._detail(value) for name, value in message.details.items()}
        if isinstance(message, Problem):
            details["choices"] = ", ".join(message.choices)
        return self.gettext(self._words.messages.get(message.key, message.code), **details)

    def say_with_place(self, message: Message | Remark) -> str:
        """For a problem, first the field, column and row; a question reads better without."""
        if not isinstance(message, Problem) or not message.field or message.is_question:
            return self.say(message)
        _, place = self.gettext, [self.field(message.field)]
        if message.column:
            place.append(_("column “%(name)s”", name=quote(message.column)))
        if message.row:
            place.append(_("row %(row)s", row=self.formats.count(message.row)))
        return f"{', '.join(place)}: {self.say(message)}"

    def _remark(self, remark: Remark) -> str:
        """Words that do not name the column have it put before them."""
        values, words = remark.values or ("",), self._words.messages[remark.code]
        if remark.code == "detection_limits":
            values = tuple(map(self._with_own_mark, values))
        text = self.gettext(
            words,
            count=self.formats.count(remark.count),
            column=quote(remark.column),
            all=self.quoted_list(values),
            either=self.quoted_list(values, "or"),
            plain=", ".join(map(quote, values)),
            first=quote(values[0]),
            last=quote(values[-1]),
            low=self._with_own_mark(values[0]),
            high=self._with_own_mark(values[-1]),
        )
        if remark.column and "%(column)s" not in words:
            text = f"{quote(remark.column)}: {text}"
        return f"{self.field('validation')}: {text}" if remark.is_of_derivation else text

    def _with_own_mark(self, number: str) -> str:
        return number.replace(".", self.formats.decimal_mark)

    def _detail(self, value: str | int | float | tuple[str, ...]) -> str:
        if isinstance(value, tuple):
            return self.quoted_list(value)
        if isinstance(value, str):
            return quote(value)
        return self.formats.count(value) if isinstance(value, int) else self.formats.exact(value)


def quote(text: str) -> str:
    """As much of the visitor's text as a message may repeat."""
    is_long = len(text) > limits.QUOTED_CHARACTERS
    return tidy(text[: limits.QUOTED_CHARACTERS]) + "…" if is_long else tidy(text)
