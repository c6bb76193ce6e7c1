from decimal import Decimal

import numpy as np
import pytest
from babel.numbers import format_decimal, format_percent
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from roccalc.calculators import phrases
from roccalc.report.formulas import mathml
from roccalc.report.languages import LANGUAGES
from roccalc.stats.estimate import Estimate
from roccalc.stats.sweep import is_flagged, sweep_scores
from roccalc.stats.thresholds import shortest_threshold


@pytest.mark.parametrize(
    ("style", "value", "english", "german", "turkish"),
    [
        ("fixed", 0.96, "0.960", "0,960", "0,960"),
        ("fixed", 0.8125, "0.813", "0,813", "0,813"),
        ("fixed", 0.1235, "0.124", "0,124", "0,124"),
        ("fixed", 0.99999, "0.99999", "0,99999", "0,99999"),
        ("fixed", -0.99999, "−0.99999", "−0,99999", "−0,99999"),
        ("fixed", 1.0, "1.000", "1,000", "1,000"),
        ("fixed", -0.0001, "−0.0001", "−0,0001", "−0,0001"),
        ("percent", 8 / 9, "88.9%", "88,9\u00a0%", "%88,9"),
        ("percent", 0.0625, "6.3%", "6,3\u00a0%", "%6,3"),
        ("percent", 56854 / 56864, "99.98%", "99,98\u00a0%", "%99,98"),
        ("percent", 33 / 200745, "0.016%", "0,016\u00a0%", "%0,016"),
        ("percent", 0.005, "0.5%", "0,5\u00a0%", "%0,5"),
        ("points", -0.00040707, "−0.041", "−0,041", "−0,041"),
        ("ratio", 0.28765, "0.288", "0,288", "0,288"),
        ("ratio", 99.96, "100", "100", "100"),
        ("ratio", 25268.4, "25,300", "25.300", "25.300"),
        ("precise", 0.731368563, "0.731369", "0,731369", "0,731369"),
        ("level", 0.995, "99.5%", "99,5\u00a0%", "%99,5"),
        ("count", 1234567, "1,234,567", "1.234.567", "1.234.567"),
        ("p_value", 0.0009, "< 0.001", "< 0,001", "< 0,001"),
        ("p_value", 0.0159, "0.016", "0,016", "0,016"),
        ("exact", 0.1 + 0.2, "0.30000000000000004", "0,30000000000000004", "0,30000000000000004"),
        ("exact", -1200.0, "−1200", "−1200", "−1200"),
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
        ("de", Estimate(0.5, -0.25, 0.75), "0,500 (95-%-KI −0,250 bis 0,750)"),
        ("tr", Estimate(0.5, 0.25, 0.75), "0,500 (%95 GA 0,250–0,750)"),
        ("en", Estimate(None, reason="infinite"), "∞ (the denominator is zero)"),
        ("en", Estimate(None, reason="none_flagged"), "undefined (no case is predicted positive)"),
    ],
)
def test_estimates_as_phrases(code, estimate, expected):
    assert phrases(LANGUAGES[code]).estimate(estimate, 0.95) == expected


@given(st.integers(-(10**13), 10**13), st.sampled_from(list(LANGUAGES.values())))
def test_formats_agree_with_babel(units, language):
    formats, locale, units = language.formats, language.locale, abs(units)
    assert formats.count(units) == format_decimal(units, locale=locale)
    assert formats.fixed(units / 1000) == format_decimal(Decimal(units) / 1000, "#,##0.000", locale)
    assert formats.amount(units / 1000) == format_decimal(Decimal(units) / 1000, locale=locale)
    rate, pattern = Decimal(units % 1001) / 1000, locale.percent_formats[None].pattern
    assert formats.percent(float(rate)) == format_percent(rate, pattern.replace("0", "0.0"), locale)


@given(
    st.lists(st.floats(0, 1) | st.floats(0.999, 1) | st.floats(1e-9, 0.01), min_size=3, max_size=3)
)
def test_an_interval_holds_its_value_has_two_ends_and_hides_no_error(rates):
    low, value, high = sorted(round(rate, 10) for rate in rates)
    for style, scale in (("percent", 100), ("fixed", 1), ("ratio", 1)):
        texts = LANGUAGES["en"].formats.interval(value, low, high, style)
        shown = [float(text.rstrip("%")) / scale for text in texts]
        assert shown[1] <= shown[0] <= shown[2]
        assert (shown[1] < shown[2]) == (low < high)
        if style != "ratio":
            assert [each in (0, 1) for each in shown] == [
                each in (0, 1) for each in (value, low, high)
            ]


@given(st.lists(st.floats(0, 1) | st.floats(0.999, 1) | st.floats(0, 0.011)))
def test_many_rates_are_written_like_one(rates):
    formats = LANGUAGES["tr"].formats
    assert formats.percents(np.array(rates)) == list(map(formats.percent, rates))


SCORES = st.lists(st.floats(-1e6, 1e6), min_size=2, max_size=8).map(np.array)


@given(SCORES, SCORES, st.sampled_from(["higher", "lower"]))
def test_a_short_threshold_flags_the_same_cases_in_all_the_data(main, second, direction):
    sweeps = [sweep_scores(np.arange(len(s)) == 0, s, direction) for s in (main, second)]
    both = np.append(main, second)
    for threshold in main.tolist():
        short = shortest_threshold(threshold, sweeps)
        assert (is_flagged(both, short, direction) == is_flagged(both, threshold, direction)).all()


@pytest.mark.parametrize(
    ("scores", "shown"),
    [
        ([0.41234567891, 0.40999], "0.41"),
        ([0.12345, 0.01], "0.12345"),
        ([0.1 + 0.2, 0.3], "0.30000000000000004"),
    ],
)
def test_a_threshold_has_no_more_digits_than_it_needs(scores, shown):
    sweep = sweep_scores(np.array([True, False]), np.array(scores))
    assert phrases(LANGUAGES["en"]).cut_off(scores[0], sweep) == shown


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\mathrm{MCC} = \frac{\text{1,950}}{\text{2,724.89}}", "MCC = 1,950 / 2,724.89"),
        (r"\frac{24 + \tfrac12 \cdot 3}{5 \cdot 5}", "(24 + 1 / 2 ⋅ 3) / (5 ⋅ 5)"),
        (r"\frac{8 - 2}{\sqrt{3 \cdot 4}}", "(8 − 2) / √(3 ⋅ 4)"),
        (r"(A - 1)^2", "(A − 1)^2"),
    ],
)
def test_a_formula_is_copied_as_true_arithmetic(latex, text):
    assert BeautifulSoup(mathml(latex), "html.parser").math["alttext"].replace("·", "⋅") == text
