"""Which mark is the decimal mark, and when that needs a question."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roccalc.data.numerals import serialize_number
from roccalc.reading.numbers import read_number
from tests.support import columns_read, compute, problem


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ("1.200; 2.5; 950", [1.2, 2.5, 950]),
        ("1.200; 0.627; 950", [1.2, 0.627, 950]),
        ("1.200; 1234.567; 950", [1.2, 1234.567, 950]),
        ("1.200; 2,5; 950", [1200, 2.5, 950]),
        ("1,200; 2.5; 950", [1200, 2.5, 950]),
        ("1.200; 3.400.000; 950", [1200, 3_400_000, 950]),
        ("1,200.50 950 -1,000,000", [1200.5, 950, -1e6]),
        ("1 200,5\n950\n−1 000 000", [1200.5, 950, -1e6]),
        ("1\u00a0200,5 950 1\u202f000", [1200.5, 950, 1000]),
        ("1'200.5; 950; 1’000", [1200.5, 950, 1000]),
        ("-%5; %7,1; 29%", [-0.05, 0.071, 0.29]),
    ],
)
def test_the_data_decides_the_mark(scores, expected):
    assert columns_read(labels="1 0 1", scores=scores)[1] == expected


def test_a_late_cell_settles_the_column():
    scores = "\n".join(["1.200", "950"] * 500 + ["2,5", "% 5"])
    assert columns_read(labels="1 0 " * 501, scores=scores, percent="no")[1][-4:] == [
        1200,
        950,
        2.5,
        0.05,
    ]


def test_a_doubt_that_changes_the_order_is_a_question():
    inputs = {"labels": "1 0 1", "scores": "950; 1.200; 800"}
    question = problem(**inputs)
    assert (question.code, question.field, question.row) == ("ambiguous_number", "scores", 2)
    assert question.choices == ("point", "comma")
    assert columns_read(**inputs, decimal="point")[1] == [950, 1.2, 800]
    assert columns_read(**inputs, decimal="comma")[1] == [950, 1200, 800]


def test_a_doubt_that_makes_a_tie_is_a_question():
    assert problem(labels="1 0 1", scores="2; 2.000; 3.000").code == "ambiguous_number"


@pytest.mark.parametrize("mark", ".,")
def test_a_harmless_doubt_is_read_as_decimal_and_shown(mark):
    result = compute(labels="1 0", scores=f"3{mark}100; 1{mark}900", threshold=f"2{mark}000")
    assert (result.sweep.thresholds[1:].tolist(), result.at_threshold.threshold) == ([3.1, 1.9], 2)
    assert result.notices[0].code == "read_as_decimal"


@pytest.mark.parametrize(("other", "first"), [("0,5", 1200), ("0.5", 1.2)])
def test_other_columns_settle_a_doubt(other, first):
    table = f"y;s;other\n1;1.200;{other}\n0;950;3"
    assert columns_read(table=table, label_column="y", score_column="s")[1] == [first, 950]


@pytest.mark.parametrize("day", ["01.02.2024", "12.2024", "01.02"])
def test_dates_in_other_columns_settle_nothing(day):
    table = f"y;s;day\n1;1.200;{day}\n0;950;{day}"
    assert problem(table=table, label_column="y", score_column="s").code == "ambiguous_number"


def test_a_forced_mark_that_does_not_fit_offers_the_way_back():
    refused = problem(labels="1 0", scores="0,9; 0,1", decimal="point")
    assert (refused.code, refused.row, refused.answers[0].value) == ("not_a_number", 1, "")


@pytest.mark.parametrize(
    ("scores", "typed", "expected"),
    [
        ("0.2; 0.9", "0,5", 0.5),
        ("0,2; 0,9", "0.5", 0.5),
        ("0,2; 0,9", "50%", 0.5),
        ("0.5; 1500.5", "1.200", 1.2),
        ("950,5; 1.500,5", "1.200", 1200),
        ("0.2; 0.9", "1,200", 1.2),
        ([0.5, 1500], 1.234, 1.234),
    ],
)
def test_a_threshold_takes_either_mark(scores, typed, expected):
    assert compute(labels="0 1", scores=scores, threshold=typed).at_threshold.threshold == expected


@pytest.mark.parametrize("scores", ["950; 1500", [950, 1500], "0,5; 2,5"])
def test_a_doubtful_threshold_that_changes_the_matrix_is_a_question(scores):
    question = problem(labels="0 1", scores=scores, threshold="1.234")
    assert (question.code, question.field) == ("ambiguous_number", "threshold")
    answered = (compute(labels="0 1", scores=scores, threshold=c) for c in question.choices)
    assert [result.at_threshold.threshold for result in answered] == [1.234, 1234]


@given(st.floats(allow_nan=False, allow_infinity=False) | st.integers().map(lambda n: n / 1000))
def test_a_spelt_number_reads_back_exactly_with_either_mark(value):
    for text in (serialize_number(value), serialize_number(value).replace(".", ",")):
        number = read_number(text, "threshold")
        assert (number.values[0], number.other_values) == (value, None)


def test_a_percentage_equals_its_proportion_to_the_last_bit():
    digits = [f"{number * 7_919 % 10**places}" for places in range(1, 11) for number in range(200)]
    scores = "\n".join(f"12.{each}%" for each in digits)
    read = columns_read(labels=[0, 1] * (len(digits) // 2), scores=scores)[1]
    assert read == [float(f"0.12{each}") for each in digits]
