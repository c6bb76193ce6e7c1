"""Data as a study keeps them give what their tidied form gives, and say what was done."""

import polars as pl
import pytest

import roccalc
from roccalc.calculators import BY_ID
from roccalc.calculators.shared.intake import Intake
from roccalc.calculators.shared.links import parse_study, serialize_study
from roccalc.web.sharing import canonical_query
from tests.reading.made_up_files import package_file, xlsx_file
from tests.support import columns_read, compute, form_fields, problem, soup, text_of

STUDY = """dx,sex,age,site,x
control,f,41,A,1
control,m,55,B,3
benign,f,62,A,2
cancer,f,50,B,2.5
cancer,m,70,A,4
control,f,66,B,0.5
cancer,f,,A,5
"""
GRADED = {"table": STUDY, "label_column": "dx", "score_column": "x"}
SORTED = GRADED | {"positive": "cancer", "negative": ["control", "benign"]}
WORDS = {"labels": "0 0 1 1 1", "scores": "clear hazy hazy opaque opaque"}
LIMITS = {"labels": "0 1 0 1 1", "scores": "<0,5; < 0,5; 0,5; 7,25; >10"}
GROUPS = {"table": "well,ill\n1.1,1.4\n1.6,NA\n1.2,1.9\n1.0,\n0.7,"}
GROUPS |= {"positive_scores_column": "ill", "negative_scores_column": "well"}
BANDS = {"table": "band,good,bad,all\n1,10,30,40\n2,40,20,60\n3,90,0,90\nTotal,140,50,190"}
BANDS |= {"score_column": "band", "positive_count_column": "bad"}
CLASSES = "y,{},{},{}\na,.7,.2,.1\na,.3,.5,.2\nb,.4,.4,.2\nc,.1,.2,.7\nc,.2,.6,.2"
LABELLED = package_file(
    "sav",
    pl.DataFrame({"dx": [1, 1, 2, 2, 2], "x": [1, 3, 2, 4, 5], "sex": [1, 1, 1, 1, 2]}),
    column_labels={"x": "Marker (mg/l)"},
    variable_value_labels={"dx": {1: "İyi", 2: "Kötü"}, "x": {5: "top"}, "sex": {1: "f", 2: "m"}},
)
SPSS = {"table": LABELLED, "label_column": "dx", "score_column": "x"}
HIDDEN = xlsx_file([["y", "p"], [1, 4], [0, 9], [0, 1], [1, 2], [0, 3]], hidden=[3])


def test_several_classes_on_a_side():
    cases = compute(**SORTED).cases
    assert (cases.positive, cases.negative, cases.positives, cases.total) == (
        "cancer",
        "benign, control",
        3,
        7,
    )
    assert columns_read(**GRADED, positive=["cancer", "benign"])[0] == [0, 0, 1, 1, 1, 0, 1]


def test_rows_in_neither_are_left_out_whatever_they_hold():
    result = compute(**SORTED | {"negative": "control", "table": STUDY.replace("A,2", "A,lost")})
    assert (result.cases.total, result.cases.dropped, result.reading[0].count) == (6, 0, 1)


@pytest.mark.parametrize(
    ("sides", "key"),
    [
        ({"positive": "cancer"}, "too_many_classes"),
        ({"positive": "cancer", "negative": ["control", "bening"]}, "unknown_class"),
        ({"positive": "cancer", "negative": ["control", "cancer"]}, "unknown_class.twice"),
    ],
)
def test_classes_are_never_sorted_by_a_guess(sides, key):
    assert problem(**GRADED, **sides).key == key


def test_a_second_table_sorts_its_classes_like_the_first():
    second = "dx,x\nbenign,1\ncancer,3\ncontrol,2\ncancer,6"
    assert compute("threshold", **SORTED, validation=second).chosen.threshold == 3


@pytest.mark.parametrize(
    ("row_filter", "scores"),
    [
        ({"filter_column": "sex", "filter_values": "F"}, [1, 2, 2.5, 0.5, 5]),
        ({"filter_column": "age", "filter_min": 55}, [3, 2, 4, 0.5]),
        ({"filter_column": "age", "filter_min": "50", "filter_max": "62,0"}, [3, 2, 2.5]),
        ({"filter_column": "x", "filter_max": 2.5}, [1, 2, 2.5, 0.5]),
    ],
)
def test_a_row_filter(row_filter, scores):
    assert columns_read(**SORTED, **row_filter)[1] == scores
    assert compute(**SORTED, **row_filter).reading[0].count == 7 - len(scores)


@pytest.mark.parametrize(
    ("row_filter", "expected"),
    [
        ({"filter_column": "sex"}, ("choose_filter", "filter_values")),
        ({"filter_column": "sex", "filter_values": ["f", "n"]}, ("choose_filter", "filter_values")),
        ({"filter_column": "gender", "filter_values": "f"}, ("unknown_column", "filter_column")),
        ({"filter_values": "f"}, ("empty", "filter_column")),
        ({"filter_column": "age", "filter_min": 90}, ("empty", "filter_column")),
        ({"filter_column": "age", "filter_min": "old"}, ("not_a_number", "filter_min")),
    ],
)
def test_a_filter_is_never_ignored(row_filter, expected):
    refused = problem(**SORTED, **row_filter)
    assert (refused.code, refused.field) == expected


def test_every_calculator_on_rows_filters():
    keep = {"filter_column": "s", "filter_values": "k"}
    assert (
        compute("kendall-tau", table="a,b,s\n1,5,k\n3,9,k\n2,1,o\n7,9.5,k", **keep).tau_b.value == 1
    )
    models = "m,TP,FP,FN,TN,s\nA,1,2,3,4,k\nB,2,2,2,4,o\nC,3,2,1,4,k"
    assert [m.name for m in compute("compare-models", table=models, **keep).models] == ["A", "C"]
    classes = "y,a,b,s\na,.9,.1,k\nb,.2,.8,k\nc,?!,.5,o"
    assert compute("multiclass-auc", table=classes, **keep).total == 2


def test_two_cohorts_equal_two_tables():
    head, *rows = STUDY.splitlines()
    a, b = ("\n".join([head, *(row for row in rows if f",{site}," in row)]) for site in "AB")
    one = compute("threshold", **SORTED, cohort_column="site", derivation="A")
    two = compute("threshold", **SORTED | {"table": b, "negative": "control"}, validation=a)
    assert (one.chosen.threshold, one.chosen.fn, one.cases.total) == (4, 1, 3)
    assert (one.chosen.threshold, one.chosen.fn) == (two.chosen.threshold, two.chosen.fn)
    assert problem("threshold", **SORTED, cohort_column="site").choices == ("A", "B")
    assert problem("threshold", **SORTED, cohort_column="dx", derivation="cancer").code == "empty"


def test_detection_limits_rank_beyond_the_measured_values():
    ranks = compute(labels=LIMITS["labels"], scores="1 1 2 3 4")
    assert compute(**LIMITS).auc == ranks.auc
    assert compute(**LIMITS, threshold="> 10").at_threshold.tp == 1
    assert compute("kendall-tau", x="<1 1 2 >2", y="1 2 3 4").tau_b.value == 1


def test_a_first_row_of_limits_is_no_row_of_units():
    assert compute("kendall-tau", table="a;b\n<1;<2\n3;4\n7;5\n4;9").cases == 4


def test_a_measured_value_beyond_a_limit_is_asked_about():
    inputs = {"labels": "1 0 0 1", "scores": "<0.5 0.2 0.7 0.9"}
    assert (problem(**inputs).code, problem(**inputs).row) == ("beyond_limit", 2)
    assert compute(**inputs, detection_limits="tie").auc.value == 2.5 / 4
    assert compute(**inputs, detection_limits="rank").auc.value == 3 / 4


def test_where_the_number_is_needed_a_limit_is_refused_without_advising_na():
    with pytest.raises(roccalc.InputError, match="needs the number itself") as refused:
        roccalc.calibration("0 1 1", "<0.01 0.5 0.7")
    assert "NA" not in str(refused.value)
    assert problem("threshold", **LIMITS, step=1).code == "needs_numbers"


@pytest.mark.parametrize(
    "scale",
    [
        ("Low", "medium", "VERY HIGH"),
        ("düşük", "ORTA", "yüksek"),
        ("leicht", "mäßig", "schwer"),
        ("None", "mild", "severe"),
        ("-", "+", "+++"),
        ("neg", "1+", "2+"),
        ("3", "4a", "4b"),
        ("II", "IIIa", "IV"),
    ],
)
def test_known_scales_need_no_question(scale):
    low, middle, high = scale
    scores = [middle, low, middle, high, high]
    assert compute(labels="0\n0\n1\n1\n1", scores="\n".join(scores)).auc.value == 5.5 / 6
    rows = (f"{y};{score}" for y, score in zip("00111", scores, strict=True))
    table = "\n".join(["y;grade", *rows])
    assert compute(table=table, label_column="y", score_column="grade").auc.value == 5.5 / 6


def test_other_words_need_their_order_and_thresholds_show_them():
    assert problem(**WORDS).choices == ("clear", "hazy", "opaque")
    assert problem(**WORDS, order=["clear", "hazy"]).code == "choose_order"
    result = roccalc.roc_auc(**WORDS, order=["clear", "hazy", "opaque"], threshold="Hazy")
    assert (result.at_threshold.tp, result.at_threshold.fp) == (3, 1)
    assert "At the cut-off ≥\u00a0hazy," in result.paragraph


@pytest.mark.parametrize("groups", [{}, {"group_column": "site"}])
def test_compared_curves_show_their_cut_offs_as_words(groups):
    rows = (f"{case},{site}" for site in "AB" for case in ("0,low", "0,medium", "1,high"))
    inputs = {"label_column": "y", "score_columns": ["grade"], **groups}
    result = roccalc.compare_curves(table="\n".join(["y,grade,site", *rows]), **inputs)
    assert {curve.sweep.words[curve.threshold] for curve in result.curves} == {"high"}


@pytest.mark.parametrize(
    ("second", "names"), [("Other", ["Marker", "Other"]), ("Marker", ["a", "b"])]
)
def test_compared_curves_go_by_distinct_variable_labels(second, names):
    frame = pl.DataFrame({"y": [0, 0, 1, 1], "a": [1, 2, 3, 4], "b": [4, 3, 2, 1]})
    table = package_file("sav", frame, column_labels={"a": "Marker", "b": second})
    result = compute("compare-curves", table=table, label_column="y", score_columns=["a", "b"])
    assert [curve.name for curve in result.curves] == names
    assert result.notices[0].answers[0].value == "b"


def test_two_tables_of_words_share_one_scale():
    main, second = "y,g\n0,low\n1,high\n0,low", "y,g\n0,low\n0,medium\n1,high"
    columns = {"label_column": "y", "score_column": "g"}
    chosen = compute("threshold", table=main, validation=second, **columns).chosen
    assert (chosen.tp, chosen.fp) == (1, 0)


def test_a_column_for_each_group():
    assert columns_read(**GROUPS) == ([1, 1, 0, 0, 0, 0, 0], [1.4, 1.9, 1.1, 1.6, 1.2, 1.0, 0.7])
    assert (compute(**GROUPS).cases.dropped, compute(**GROUPS).cases.positive) == (1, "ill")
    refused = problem(**GROUPS | {"table": GROUPS["table"].replace("1.2", "1.Z")})
    assert (refused.column, refused.row) == ("well", 4)


def test_a_box_for_each_group():
    boxes = {"labels": "1,4\n1,9\n2,2", "scores": "1,1\n1,6\n1,2\n1,0"}
    assert problem(**boxes).answers[-1].value == "groups"
    assert compute(**boxes, layout="groups").auc.value == 11 / 12


@pytest.mark.parametrize("rest", [{"negative_count_column": "good"}, {"total_count_column": "all"}])
def test_counts_for_each_band(rest):
    labels, scores = [1] * 50 + [0] * 140, [1] * 30 + [2] * 20 + [1] * 10 + [2] * 40 + [3] * 90
    assert compute(**BANDS, **rest).points == compute(labels=labels, scores=scores).points


def test_a_total_below_its_positives_is_refused():
    refused = problem(**BANDS, total_count_column="good")
    assert (refused.key, refused.row) == ("not_a_count.total", 2)


@pytest.mark.parametrize(
    "inputs",
    [
        {"labels": "var var yok yok", "predictions": "pozitif negatif negatif negatif"},
        {"labels": "1 1 0 0", "predictions": "1 -1 -1 -1"},
        {"labels": "bad bad ok ok", "predictions": "+ - - -", "positive": "bad"},
        {"labels": "ja ja nein nein", "predictions": "x o o o", "predicted_positive": "x"},
        {
            "labels": "1 1 0 0 1",
            "predictions": "x o o u unclear",
            "predicted_positive": "x",
            "predicted_negative": ["o", "u"],
        },
        {"labels": "a b c c", "predictions": "b c c c", "positive": ["a", "b"]},
    ],
)
def test_truth_and_test_in_different_words(inputs):
    result = compute("confusion-matrix", **inputs)
    assert (result.tp, result.fn, result.fp, result.tn) == (1, 1, 0, 2)


def test_known_pairs_still_match_when_the_other_class_is_positive():
    result = compute("confusion-matrix", labels="var var yok", predictions="+ - -", positive="yok")
    assert (result.tp, result.fp, result.fn, result.tn) == (1, 1, 0, 1)
    unknown = problem("confusion-matrix", labels="1 0", predictions="x o")
    assert (unknown.code, unknown.choices) == ("choose_predicted_positive", ("o", "x"))


@pytest.mark.parametrize("pattern", ["prob_class_{}", "{}_prob", "P (Class={})", ".pred_{}"])
def test_class_columns_by_a_shared_pattern(pattern):
    plain = compute("multiclass-auc", table=CLASSES.format(*"abc")).macro
    assert (
        compute("multiclass-auc", table=CLASSES.format(*map(pattern.format, "abc"))).macro == plain
    )


def test_class_columns_by_hand():
    plain = compute("multiclass-auc", table=CLASSES.format(*"abc")).macro
    inputs = {"table": CLASSES.format("a", "u", "v"), "label_column": "y"}
    assert problem("multiclass-auc", **inputs).code == "no_column_for_class"
    assert compute("multiclass-auc", **inputs, class_columns=["c=v", "b=u"]).macro == plain
    assert (
        problem("multiclass-auc", **inputs, class_columns=["c=u", "b=u"]).code
        == "no_column_for_class"
    )


def test_value_labels_name_the_classes_and_codes_stand_for_them():
    assert problem(**SPSS).choices == ("İyi", "Kötü")
    result = compute(**SPSS, positive=2, filter_column="sex", filter_values=1)
    assert (result.cases.positive, result.auc.value, result.reading[0].values) == (
        "Kötü",
        0.75,
        ("f",),
    )
    assert (result.cases.score_column, result.score_name) == ("x", "Marker (mg/l)")


def test_hidden_rows_are_left_out_and_counted():
    result = compute(table=HIDDEN, hidden_rows="skip")
    assert (result.auc.value, result.cases.dropped, result.reading[0].count) == (0.75, 0, 1)


STUDIES = {
    "were combined": ("roc-auc", SORTED),
    "“benign” were excluded (n = 1)": ("gini-lift", SORTED | {"negative": "control"}),
    "at least 50 were": ("roc-auc", SORTED | {"filter_column": "age", "filter_min": 50}),
    "derivation cohort": ("threshold", SORTED | {"cohort_column": "site", "derivation": "A"}),
    "as opaque, hazy, clear": (
        "roc-auc",
        WORDS | {"order": ["opaque", "hazy", "clear"], "direction": "lower"},
    ),
    "“<0.5” or “>10” (n = 3)": ("threshold", LIMITS),
    "kept their own rank": (
        "roc-auc",
        {"labels": "1 0 0 1", "scores": "<0.5 0.2 0.7 0.9", "detection_limits": "rank"},
    ),
    "coded “999”": (
        "roc-auc",
        {"labels": "0 0 1 1 1 0", "scores": "1 2 3 4 -99 999", "missing": ["999", "none"]},
    ),
    "by group": ("compare-curves", GROUPS),
    "each score band": ("gini-lift", BANDS | {"total_count_column": "all", "direction": "lower"}),
    "hidden in the workbook": ("roc-auc", {"table": HIDDEN, "hidden_rows": "skip"}),
    "“f” in “sex”": (
        "roc-auc",
        SPSS | {"positive": "Kötü", "filter_column": "sex", "filter_values": "f"},
    ),
    "counted as “var”": ("confusion-matrix", {"labels": "var var yok", "predictions": "+ - -"}),
    "“u” in “s”": (
        "multiclass-auc",
        {"table": "y,p,q,s\na,.9,.1,u\nb,.2,.8,u\nb,.9,0,o", "label_column": "y"}
        | {"class_columns": ["a=p", "b=q"], "filter_column": "s", "filter_values": "u"},
    ),
}


@pytest.mark.parametrize("sentence", STUDIES)
def test_it_is_stated_and_travels_in_a_link_that_can_be_edited(client, sentence):
    name, inputs = STUDIES[sentence]
    calculator = BY_ID[name]
    study = Intake(calculator).read(inputs)
    assert parse_study(calculator, serialize_study(calculator, study)).remarks == study.remarks
    paragraph = getattr(roccalc, name.replace("-", "_"))(**inputs).paragraph
    assert sentence in paragraph

    query = canonical_query(calculator, study)
    opened = soup(client.get(f"/en/{name}/?{query}"))
    from_german = form_fields(soup(client.get(f"/de/{name}/?{query}"))) | {"report_language": "en"}
    for page in (
        opened,
        *(soup(client.post(f"/en/{name}/", data=f)) for f in (form_fields(opened), from_german)),
    ):
        assert sentence in text_of(page.select_one("#reading"))
        assert "\n\n".join(p.text for p in page.select("#manuscript-text p")) == paragraph


@pytest.mark.parametrize(
    "field", ["remark=nonsense;0;", "remark=notes;x;", "scores_words=1", "scores_words=a;b"]
)
def test_a_link_with_damaged_remarks_or_words_is_refused(client, field):
    query = f"format=2&origin=lists&positive=1&direction=higher&{field}&labels=1;0&scores=2;1"
    assert client.get(f"/en/roc-auc/?{query}").status_code == 400


@pytest.mark.parametrize(
    "order", [("AAA", "AA+", "AA", "A-", "BBB", "BB", "B", "CCC"), ("Aaa", "Aa1", "A3", "Baa2")]
)
def test_credit_ratings_are_proposed_from_the_safest_on(order):
    rows = (f"{number % 2},{grade}" for number, grade in enumerate(sorted(order) * 3))
    table = "\n".join(["default,grade", *rows])
    question = problem(table=table, label_column="default", score_column="grade")
    assert (question.code, question.choices) == ("choose_order", order)
