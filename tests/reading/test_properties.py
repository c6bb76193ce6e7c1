"""However data is written, it comes back the same or raises a question. Nothing crashes."""

import csv
import io
from decimal import Decimal
from functools import partial

import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from roccalc.errors import Refusal
from tests.reading.made_up_files import package_file, parquet_file
from tests.support import LANGUAGE_CODES, columns_read, compute, workbook

MANY = settings(max_examples=max(400, settings().max_examples))

WORDS = [
    ("1", "0"),
    ("+1", "-1"),
    ("DOĞRU", "YANLIŞ"),
    ("WAHR", "FALSCH"),
    ("hasta", "sağlam"),
    ("+", "-"),
    ("2", "1"),
    ("poor outcome", "good outcome"),
    ("auffällig", "nicht auffällig"),
]


@st.composite
def written_cases(draw):
    """Rows of (is positive, score), either of which may be None, and the cells that say so."""
    places, size = draw(st.integers(0, 5)), draw(st.sampled_from([9, 2_000, 10**7]))
    score = st.integers(-size // 4, size).map(lambda n: Decimal(n).scaleb(-places))
    complete = [
        (i % 2 == 0, value)
        for i, value in enumerate(draw(st.lists(score, min_size=4, max_size=30)))
    ]
    gaps = draw(
        st.lists(st.tuples(st.none(), score) | st.tuples(st.booleans(), st.none()), max_size=2)
    )
    rows = draw(st.permutations(complete + gaps))

    point, group = draw(
        st.sampled_from([(".", ""), (",", ""), (".", ","), (",", "."), (",", "\u00a0")])
    )
    words, gap = draw(st.sampled_from(WORDS)), draw(st.sampled_from(["", "NA", "#YOK", "#NV", "."]))
    marks = str.maketrans({".": point, ",": group})
    cells = [
        [gap if y is None else words[not y], gap if s is None else f"{s:,f}".translate(marks)]
        for y, s in rows
    ]
    answers = {
        "missing": "none",
        "positive": words[0],
        "decimal": "point" if point == "." else "comma",
    }
    return rows, cells, answers


def assert_read_back(rows, inputs, answers):
    """Answers each question truthfully, and then expects the very numbers that were written."""
    answer_to = {
        "choose_positive": ["positive"],
        "ambiguous_number": ["decimal"],
        "suspect_missing": ["missing"],
        "choose_columns": ["label_column", "score_column"],
    }
    for _ in range(6):
        try:
            result = compute(**inputs)
            doubt = [notice for notice in result.notices if notice.code == "read_as_decimal"]
            if not doubt:
                break
            fields = ["decimal"]
        except Refusal as refusal:
            fields = answer_to[refusal.problems[0].code]
        inputs |= {field: answers[field] for field in fields}
    complete = [(y, float(s)) for y, s in rows if None not in (y, s)]
    assert list(zip(*columns_read(**inputs), strict=True)) == complete
    assert result.cases.dropped == len(rows) - len(complete)


@MANY
@given(
    written=written_cases(),
    separator=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "windows-1254"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    top=st.sampled_from([[], [["Çalışma verileri"]], [["Größe der Studie", ""], []]]),
    has_heading=st.booleans(),
    score_first=st.booleans(),
    empty_row_at=st.none() | st.integers(1, 4),
)
def test_a_table_comes_back_the_same(
    written, separator, quoting, encoding, line_end, top, has_heading, score_first, empty_row_at
):
    rows, cells, answers = written
    names = ["Tanı", "Ölçüm değeri"] if has_heading else (["B", "A"] if score_first else ["A", "B"])
    lines = ([names] if has_heading else []) + cells
    if empty_row_at:
        lines.insert(empty_row_at, ["", ""])
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, quoting=quoting, lineterminator=line_end)
    writer.writerows(top * has_heading + [line[:: -1 if score_first else 1] for line in lines])
    answers |= {"label_column": names[0], "score_column": names[1]}
    assert_read_back(rows, {"table": file.getvalue().encode(encoding)}, answers)


@MANY
@given(written_cases(), st.sampled_from(["\n", "\r\n", ";", "; ", "\t"]), st.booleans())
def test_two_lists_come_back_the_same(written, separator, has_heading):
    rows, cells, answers = written
    if has_heading and "\n" in separator:
        cells = [["Sonuç", "Ölçüm değeri"], *cells]
    labels, scores = (separator.join(column) + separator for column in zip(*cells, strict=True))
    assert_read_back(rows, {"labels": labels, "scores": scores}, answers)


def as_text(separator):
    def save(lines):
        file = io.StringIO()
        csv.writer(file, delimiter=separator).writerows(lines)
        return file.getvalue().encode()

    return save


def as_records(write):
    """Typed formats have no place for a stray row, and keep a column with a typo as text."""

    def save(lines):
        columns = {name or "index": cells for name, *cells in zip(*lines, strict=True)}
        return write(pl.DataFrame(columns, strict=False))

    return save


SHEETS = [*map(as_text, ",;\t"), lambda lines: workbook(data=lines)]
RECORDS = [
    as_records(write)
    for write in (
        parquet_file,
        lambda frame: frame.write_json().encode(),
        lambda frame: frame.write_ndjson().encode(),
        partial(package_file, "sav"),
        partial(package_file, "dta"),
    )
]
STRAY_ROWS = [
    [["Min", 0, 1], ["Max", 1, 9]],
    [[], ["Mean", 0.5, 4.5], ["SD", 0.5, 2]],
    [["Toplam", 1, 40]],
    [[], ["Source: the ward's book", " second visit"]],
    [["id", "y", "p"]],
]


@st.composite
def untidy_cases(draw):
    """The cases, and rows of an id, a label and a score. A score may be a code or mistyped."""
    scores = draw(st.lists(st.integers(0, 3_000).map(lambda n: n / 100), min_size=5, max_size=25))
    words = draw(st.sampled_from([(0, 1), ("sağlam", "hasta"), ("well", "ill")]))
    cases = [(index % 2, score) for index, score in enumerate(scores)]
    cells = [[words[y], score] for y, score in cases]
    code = draw(st.sampled_from([None, 99, 999, -999]))
    typo = draw(st.sampled_from([None, None, None, "1O", "0. 4", "O.5", "12x", "lost"]))
    for odd in filter(None, (code, typo)):
        cells.insert(draw(st.sampled_from([0, 2, len(cells)])), [draw(st.sampled_from(words)), odd])
    ids = draw(
        st.permutations(range(start := draw(st.sampled_from([0, 1, 500])), start + len(cells)))
    )
    answers = {"positive": words[1], "missing": code, "label_column": "y", "score_column": "p"}
    return cases, [[i, *row] for i, row in zip(ids, cells, strict=True)], typo, answers


def assert_same_or_refused(cases, typo, inputs, answers):
    """A typo must be refused. Anything else must come back, after truthful answers."""
    answer_to = {
        "choose_positive": ["positive"],
        "suspect_missing": ["missing"],
        "choose_columns": ["label_column", "score_column"],
    }
    for _ in range(4):
        try:
            read = list(zip(*columns_read(**inputs), strict=True))
            break
        except Refusal as refusal:
            [problem] = refusal.problems
        if not problem.is_question:
            assert typo, problem
            return
        inputs |= {field: answers[field] for field in answer_to[problem.code]}
    assert (read, typo) == (cases, None)


@MANY
@given(
    untidy_cases(),
    st.sampled_from(SHEETS),
    st.sampled_from(["", "id"]),
    st.sampled_from([[], *STRAY_ROWS]),
)
def test_an_untidy_sheet_never_gives_other_numbers(untidy, save, corner, stray_rows):
    cases, rows, typo, answers = untidy
    table = save([[corner, "y", "p"], *rows, *stray_rows])
    assert_same_or_refused(cases, typo, {"table": table}, answers)


@settings(max_examples=max(60, settings().max_examples))
@given(untidy_cases(), st.sampled_from(RECORDS), st.sampled_from(["", "id"]))
def test_untidy_records_never_give_other_numbers(untidy, save, corner):
    cases, rows, typo, answers = untidy
    assert_same_or_refused(cases, typo, {"table": save([[corner, "y", "p"], *rows])}, answers)


@MANY
@given(
    untidy=untidy_cases(),
    separator=st.sampled_from([",", "\t", ";", "    "]),
    indexed=st.tuples(st.booleans(), st.booleans()),
    has_heading=st.booleans(),
)
def test_untidy_lists_never_give_other_numbers(untidy, separator, indexed, has_heading):
    cases, rows, typo, answers = untidy

    def write(column, rows, has_ids):
        lines = [["id", "y", "p"]] * has_heading + rows
        cells = ([row[0], row[column]] if has_ids else [row[column]] for row in lines)
        return "\n".join(separator.join(map(str, line)) for line in cells)

    scores = write(2, sorted(rows) if all(indexed) else rows, indexed[1])
    inputs = {"labels": write(1, rows, indexed[0]), "scores": scores}
    assert_same_or_refused(cases, typo, inputs, answers)


PIECES = [*"\n\n\r\t;;,,  \"'[]()%.-+e\0", "0", "1", "1", "2", "0,5", "1.200", "NA", "yes", "no"]
PIECES += ["sep=", "c(", "[1] ", "np.", "dtype: x", "İ", "\u00a0", "\ufeff", "…", "²", "٣", "1e400"]
PIECES += ["<", ">", "999", "id", "Max", "low", "4a", "?", "tensor("]
anything = st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
BOOK = workbook(data=[["y", "p"], [1, 0.5], [0, 0.1], [0, 0.3]])
damaged_book = st.tuples(st.integers(4, len(BOOK)), st.binary(max_size=4)).map(
    lambda hit: BOOK[: hit[0]] + hit[1] + BOOK[hit[0] + len(hit[1]) :]
)
any_file = st.binary() | anything.map(str.encode) | damaged_book


def assert_result_or_clear_refusal(reply):
    assert reply.status_code in (200, 413, 422)
    if reply.status_code == 200:
        assert 0 <= reply.json["auc"]["value"] <= 1
    else:
        assert all(0 < len(error["message"]) < 400 for error in reply.json["errors"])


@MANY
@given(
    inputs=st.fixed_dictionaries(
        {"labels": anything | st.just("1 0 1"), "scores": anything | st.just("3 2 1")},
        optional={
            "threshold": anything,
            "positive": anything,
            "lang": st.sampled_from(LANGUAGE_CODES),
        },
    )
)
def test_any_text_gives_a_result_or_a_clear_refusal(client, inputs):
    assert_result_or_clear_refusal(client.post("/api/v1/roc-auc", json=inputs))


@MANY
@given(data=any_file, columns=st.sampled_from([{}, {"label_column": "A", "score_column": "B"}]))
def test_any_file_gives_a_result_or_a_clear_refusal(client, data, columns):
    upload = {"table": (io.BytesIO(data), "data"), **columns}
    assert_result_or_clear_refusal(client.post("/api/v1/roc-auc", data=upload))
