from decimal import Decimal

import pytest
from babel.numbers import format_decimal, format_percent
from hypothesis import given
from hypothesis import strategies as st

from roccalc.report.languages import LANGUAGES
from roccalc.report.terms import Phrases
from roccalc.stats.estimate import Estimate


@pytest.mark.parametrize(
    ("style", "value", "english", "german", "turkish"),
    [
        ("fixed", 0.96, "0.960", "0,960", "0,960"),
        ("fixed", 0.8125, "0.813", "0,813", "0,813"),
        ("fixed", 0.1235, "0.124", "0,124", "0,124"),
        ("fixed", 0.99999, "0.999", "0,999", "0,999"),
        ("fixed", -0.99999, "-0.999", "-0,999", "-0,999"),
        ("fixed", 1.0, "1.000", "1,000", "1,000"),
        ("fixed", -0.0001, "0.000", "0,000", "0,000"),
        ("percent", 8 / 9, "88.9%", "88,9\u00a0%", "%88,9"),
        ("percent", 0.0625, "6.3%", "6,3\u00a0%", "%6,3"),
        ("percent", 0.99999, "99.9%", "99,9\u00a0%", "%99,9"),
        ("level", 0.995, "99.5%", "99,5\u00a0%", "%99,5"),
        ("count", 1234567, "1,234,567", "1.234.567", "1.234.567"),
        ("p_value", 0.0009, "< 0.001", "< 0,001", "< 0,001"),
        ("p_value", 0.0159, "0.016", "0,016", "0,016"),
        ("exact", 0.1 + 0.2, "0.30000000000000004", "0,30000000000000004", "0,30000000000000004"),
        ("exact", -1200.0, "-1200", "-1200", "-1200"),
        ("exact", 1.234, "1.2340", "1,2340", "1,2340"),
    ],
)
def test_numbers_in_each_language(style, value, english, german, turkish):
    shown = [getattr(LANGUAGES[code].formats, style)(value) for code in ("en", "de", "tr")]
    assert shown == [english, german, turkish]


@pytest.mark.parametrize(
    ("code", "estimate", "expected"),
    [
        ("en", Estimate(0.5, 0.25, 0.75), "0.500 (95% CI 0.250–0.750)"),
        ("de", Estimate(0.5, -0.25, 0.75), "0,500 (95-%-KI -0,250 bis 0,750)"),
        ("tr", Estimate(0.5, 0.25, 0.75), "0,500 (%95 GA 0,250–0,750)"),
        ("en", Estimate(None, reason="infinite"), "∞ (the denominator is zero)"),
        ("en", Estimate(None, reason="none_flagged"), "undefined (no case is called positive)"),
    ],
)
def test_estimates_as_phrases(code, estimate, expected):
    assert Phrases(LANGUAGES[code]).estimate(estimate, 0.95) == expected


@given(st.integers(-(10**13), 10**13), st.sampled_from(list(LANGUAGES.values())))
def test_formats_agree_with_babel(units, language):
    formats, locale = language.formats, language.locale
    assert formats.count(units) == format_decimal(units, locale=locale)
    assert formats.fixed(units / 1000) == format_decimal(Decimal(units) / 1000, "#,##0.000", locale)
    assert formats.amount(units / 1000) == format_decimal(Decimal(units) / 1000, locale=locale)
    rate, pattern = Decimal(units % 2001 - 1000) / 1000, locale.percent_formats[None].pattern
    assert formats.percent(float(rate)) == format_percent(rate, pattern.replace("0", "0.0"), locale)
