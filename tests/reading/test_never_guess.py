"""Inputs that once gave wrong figures in silence. Each is read rightly, refused or asked about."""

import pandas as pd
import pytest

from roccalc.calculators import BY_ID
from roccalc.calculators.shared.intake import Intake
from roccalc.data.slots import MAIN
from roccalc.errors import Refusal
from tests.support import columns_read, compute, problem, workbook

IDS, LABELS, SCORES = [33, 12, 5, 8, 70], [0, 0, 1, 1, 0], [0.1, 0.6, 0.4, 0.8, 0.3]
READ = (LABELS, SCORES)
Y, P = pd.Series(LABELS, IDS, name="target"), pd.Series(SCORES, IDS, name="p")
ROWS = [["id", "y", "p"], *zip(IDS, LABELS, SCORES, strict=True)]
COLUMNS = {"label_column": "y", "score_column": "p"}
WRITERS = {
    "to_csv": pd.Series.to_csv,
    "without a heading": lambda series: series.to_csv(header=False),
    "named ids": lambda series: series.to_csv(sep="\t", index_label="patient id"),
    "quoted, as R does": lambda series: series.to_csv(quoting=1),
    "to_string": pd.Series.to_string,
    "print": repr,
    "printed frame": lambda series: repr(series.to_frame()),
}


def as_text(rows):
    return "\n".join(",".join("" if c is None else str(c) for c in row) for row in rows)


def remarks(result):
    return {remark.code: remark.values for remark in result.reading}


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_an_index_is_never_a_value(write):
    assert columns_read(labels=write(Y), scores=SCORES) == READ
    assert columns_read(labels=LABELS, scores=write(P)) == READ
    assert columns_read(labels=write(Y), scores=write(P.sort_index())) == READ


def test_scores_that_were_numbered_afresh_keep_their_order():
    result = compute(labels=Y.to_csv(), scores=pd.Series(SCORES).to_csv())
    assert (result.auc.value, [*remarks(result)]) == (5 / 6, ["ids_ignored"])


def test_whole_scores_after_a_counting_index_are_no_decimals():
    scores = [7, 35, 4, 12, 9, 1, 50, 3, 8, 21]
    text = pd.Series(scores).to_csv(header=False)
    assert columns_read(labels="1 0 " * 5, scores=text)[1] == scores
    assert columns_read(labels="1 0 1", scores="1,5\n2,25\n3,5")[1] == [1.5, 2.25, 3.5]


@pytest.mark.parametrize("ids", [[33, 12, 5, 8, 71], [33, 12, 5, 8, 8], [1, 2, 3, 4, 5]])
def test_lists_with_other_ids_are_refused(ids):
    scores = P.set_axis(ids).to_csv(index_label="id")
    assert problem(labels=Y.to_csv(index_label="id"), scores=scores).code == "unmatched_id"


def test_a_fault_in_a_matched_list_names_its_own_row():
    refused = problem(labels="id,y\n1,0\n2,1\n3,1", scores="id,p\n3,O.4\n1,0.1\n2,0.7")
    assert (refused.code, refused.field, refused.row) == ("not_a_number", "scores", 2)


def test_a_filled_scores_box_is_never_ignored():
    refused = problem(labels="y,age\n1,50\n0,61\n0,47", scores="0.9 0.2 0.3")
    assert (refused.code, refused.answers[0].field) == ("table_and_list", "scores")


@pytest.mark.parametrize("typo", ["1O", "O.9", "12x", "l2", "pending", "O"])
@pytest.mark.parametrize("words", [("hasta", "sağlam"), ("ill", "well"), ("1", "0")])
def test_a_mistyped_first_score_is_no_heading(typo, words):
    labels, scores = [*words] * 3, [typo, "20", "60", "50", "70", "15"]
    table = as_text(zip(labels, scores, strict=True))
    for inputs in ({"labels": "\n".join(labels), "scores": "\n".join(scores)}, {"table": table}):
        refused = problem(**inputs, positive=words[0])
        assert (refused.code, refused.row) == ("not_a_number", 1)


def test_a_mistyped_first_number_of_a_pair_is_no_heading():
    assert problem("kendall-tau", table="1x;5\n2;6\n3;9\n7;8", x_column="A", y_column="B").row == 1


@pytest.mark.parametrize("line", ["0. 4", "0.4 0.5", "0.4;0.5", "0.4\t0.5", "0.4, 0.5"])
@pytest.mark.parametrize("before", [2, 2_000])
def test_a_line_with_two_values_is_refused_and_never_split(line, before):
    scores = "\n".join(["0.25"] * before + [line, "0.8", "0.2"])
    refused = problem(labels=[1, 0] * (before // 2 + 2), scores=scores)
    assert (refused.key, refused.row) == ("not_a_number.several", before + 1)


def test_one_heading_above_both_lists():
    result = compute(
        "confusion-matrix", labels="Art\ncat\ndog\nfox", predictions="Art\ncat\ndog\ndog"
    )
    assert (result.classes, remarks(result)) == (
        ["cat", "dog", "fox"],
        {"shared_heading": ("Art",)},
    )
    rare = {"labels": ["owl", "cat", "dog"], "predictions": ["owl", "cat", "cat"]}
    assert compute("confusion-matrix", **rare).classes == ["cat", "dog", "owl"]


def suggested(calculator, table):
    intake = Intake(BY_ID[calculator])
    with pytest.raises(Refusal, match="choose_columns"):
        intake.read({"table": table})
    return [name for names in intake.selections[MAIN].chosen.values() for name in names]


@pytest.mark.parametrize(
    ("heading", "truth"),
    [
        ("prediabetes,ultrasound", "prediabetes"),
        ("prognosis,test", "prognosis"),
        ("Biopsy,Ultrasound", "Biopsy"),
        ("Ultrasound,Biopsy", "Biopsy"),
    ],
)
def test_part_of_a_word_decides_nothing(heading, truth):
    assert suggested("confusion-matrix", f"{heading}\n1,1\n1,0\n0,0")[0] == truth


@pytest.mark.parametrize("heading", ["y_pred,y", "predictedLabel,label", "test,gold standard"])
def test_whole_words_tell_truth_from_prediction(heading):
    result = compute("confusion-matrix", table=f"{heading}\n1,1\n0,1\n0,0")
    assert (result.fn, result.fp) == (1, 0)
    assert remarks(result) == {"truth_and_prediction": tuple(heading.split(",")[::-1])}


def test_a_prediction_is_never_taken_as_the_truth():
    table = "y_true,y_pred,a,b\na,a,0.9,0.1\na,b,0.3,0.7\nb,a,0.6,0.4\nb,b,0.2,0.8"
    assert compute("multiclass-auc", table=table).macro.value == 0.75
    assert suggested("roc-auc", "y_pred,p\n1,0.9\n0,0.2\n0,0.3")
    assert suggested("roc-auc", "ill,pred,p\n1,1,0.9\n0,1,0.7\n0,0,0.3")[0] == "ill"


@pytest.mark.parametrize("code", [99, 999, -999, 9999, -9, 888, 999.9])
def test_a_code_far_from_the_rest_is_asked_about(code):
    inputs = {"labels": [*LABELS, 1], "scores": [*SCORES, code]}
    question = problem(**inputs)
    assert (question.code, question.row, question.choices) == (
        "suspect_missing",
        6,
        (f"{code}", "none"),
    )
    assert columns_read(**inputs, missing=code) == READ
    assert columns_read(**inputs, missing="none")[1][-1] == code


@pytest.mark.parametrize(
    "scores",
    [[410, 760, 640, 999, 120], [71, 85, 99, 64, 80], [-120, -99, 5, 40, -60], [1, 2, 3, 4, 500]],
)
def test_a_value_among_its_like_is_not(scores):
    assert columns_read(labels=LABELS, scores=scores)[1] == scores


def test_each_further_code_is_asked_about_too():
    inputs = {"labels": [*LABELS, 1, 0, 9], "scores": [*SCORES, -99, "n.d.", 0.5]}
    assert problem(**inputs, missing=["9", "N.D."]).choices[0] == "-99"
    assert columns_read(**inputs, missing="9; n.d.; -99") == READ


def test_a_code_among_classes_or_in_the_filter_is_asked_about():
    inputs = {"labels": "1 0 1 99", "predictions": "1 0 0 1"}
    assert problem("confusion-matrix", **inputs).code == "suspect_missing"
    assert compute("confusion-matrix", **inputs, missing=99).dropped == 1
    table = "y,p,age\n1,4,60\n0,3,55\n1,2,70\n0,1,40\n0,9,999"
    old = {"table": table, "filter_column": "age", "filter_min": 50}
    assert problem(**old).code == "suspect_missing"
    assert columns_read(**old, missing=999)[1] == [4, 3, 2]


def test_the_probability_of_the_predicted_class():
    table = "y,prediction_label,prediction_score\nno,no,0.9\nno,yes,0.6\nyes,no,0.6\nyes,yes,0.8"
    inputs = {"table": table, "label_column": "y", "score_column": "prediction_score"}
    assert problem(**inputs).choices == ("prediction_label", "none")
    assert columns_read(**inputs, prediction_column="prediction_label")[1] == [0.1, 0.6, 0.4, 0.8]
    swapped = columns_read(**inputs, prediction_column="prediction_label", positive="no")
    assert swapped[1] == [0.9, 0.4, 0.6, 0.2]
    assert columns_read(**inputs, prediction_column="none")[1] == [0.9, 0.6, 0.6, 0.8]
    assert compute(table="y,sex,p\n0,0,0.9\n0,1,0.6\n1,0,0.7", **COLUMNS).cases.total == 3


@pytest.mark.parametrize("save", [as_text, lambda rows: workbook(data=rows)])
@pytest.mark.parametrize(
    ("extra", "remark"),
    [
        ([["Min", 0, 0.1], ["Max", 1, 0.8]], {"summary_rows": ("Min", "Max")}),
        ([[], ["Mean ± SD", 0.4, "0.4 ± 0.3"]], {"summary_rows": ("Mean ± SD",)}),
        ([[None, "Ortalama", 0.44]], {"summary_rows": ("Ortalama",)}),
        ([[], ["Measured twice", " mean taken", " in mg", " see text"]], {"notes": ("8",)}),
        ([[None, "* measured in another laboratory"]], {"notes": ("7",)}),
    ],
)
def test_summaries_and_notes_are_passed_over_and_named(save, extra, remark):
    result = compute(table=save([*ROWS, *extra]), **COLUMNS)
    assert (result.cases.total, result.cases.dropped, remarks(result)) == (5, 0, remark)


def test_summaries_far_down_in_row_names_and_between_groups():
    frame = pd.DataFrame({"y": [0, 1] * 2_000, "p": range(4_000)})
    frame.loc["max"] = frame.max()
    assert compute(table=frame.to_csv(), **COLUMNS).cases.total == 4_000
    rows = [*ROWS[:3], ["0 Total", 0, 0.7], *ROWS[3:], ["Grand Total", 1, 2.2]]
    assert columns_read(table=as_text(rows), **COLUMNS) == READ


@pytest.mark.parametrize(
    "names",
    [
        *("Ann Max Eva Bo Ida", "Ann Eva Bo Ida Max", "part total part part total"),
        "lowest low medium high highest",
    ],
)
def test_a_name_or_a_category_is_no_summary(names):
    rows = [["name", "y", "p"], *zip(names.split(), LABELS, SCORES, strict=True)]
    assert columns_read(table=as_text(rows), **COLUMNS) == READ


def test_a_last_case_with_a_fault_is_no_note():
    refused = problem(table=as_text([*ROWS, [], [9, 1, "sample was lost"]]), **COLUMNS)
    assert (refused.code, refused.row) == ("not_a_number", 8)


@pytest.mark.parametrize("save", [as_text, lambda rows: workbook(data=rows)])
def test_a_repeated_heading(save):
    result = compute(table=save([*ROWS[:3], ROWS[0], *ROWS[3:]]), **COLUMNS)
    assert (result.auc.value, remarks(result)) == (5 / 6, {"repeated_heading": ("4",)})


def test_a_repeated_heading_is_no_class():
    table = "actual,predicted\ncat,cat\ndog,cat\nactual,predicted\nfox,fox\ndog,dog"
    assert compute("confusion-matrix", table=table).classes == ["cat", "dog", "fox"]


def test_a_model_is_a_total_only_if_it_is_the_sum():
    table = "Model,TP,FP,FN,TN\nMotor,9,3,4,19\nVerbal,8,5,5,17\nTotal,13,0,0,22"
    assert [m.name for m in compute("compare-models", table=table).models][-1] == "Total"


def test_percentages_mixed_with_bare_numbers():
    inputs = {"labels": LABELS, "scores": "10%; 60; 40%; 80%; 30%"}
    assert (problem(**inputs).code, problem(**inputs).row) == ("mixed_percent", 2)
    assert columns_read(**inputs, percent="yes") == READ
    assert columns_read(labels=LABELS, scores="10%; 0.6; 40%; 80%; 30%", percent="no") == READ
    assert columns_read(labels="1 0", scores="12% 0")[1] == [0.12, 0]


def test_percentages_in_one_table_and_proportions_in_the_other():
    inputs = {"table": as_text(ROWS), "validation": "y,p\n0,10\n0,35\n1,70\n1,90", **COLUMNS}
    assert problem("threshold", **inputs).key == "mixed_percent.tables"
    assert compute("threshold", **inputs, percent="yes").chosen.threshold == 0.7
    assert compute("threshold", **inputs, percent="no").chosen.threshold == 70
    assert problem("calibration", **inputs).answers[0].field == "percent"


@pytest.mark.parametrize("box", ["table", "labels"])
def test_the_index_of_a_lone_series_is_no_score(box):
    assert problem(**{box: Y.to_csv()}).code == "one_column"


@pytest.mark.parametrize("save", [as_text, lambda rows: workbook(data=rows)])
@pytest.mark.parametrize(
    "caption", ["MW", "Ort.", "Ø", "Σ", "Range", "Std.-Abw.", "En yüksek değer", "Maximum value"]
)
def test_other_words_for_a_summary(save, caption):
    assert columns_read(table=save([*ROWS, [caption, 1, 0.8]]), **COLUMNS) == READ


@pytest.mark.parametrize("save", [as_text, lambda rows: workbook(data=rows)])
def test_a_caption_may_stand_just_before_its_numbers(save):
    rows = [["ward", "sex", "age", "y", "p"], *(["east", "f", *row] for row in ROWS[1:])]
    rows += [[None, None, "Min", 0, 0.1], [None, None, "Max", 1, 0.8]]
    assert columns_read(table=save(rows), **COLUMNS) == READ


def test_a_space_after_each_comma_beside_names_with_a_space():
    lines = (f"{id}, Case {id}, {y}, {p}" for id, y, p in ROWS[1:])
    assert columns_read(table="\n".join(["id, name, y, p", *lines]), **COLUMNS) == READ


def test_a_mark_in_doubt_is_settled_before_what_lies_beyond_a_limit():
    table = "y;p\n1;>1.000\n0;<5\n1;500\n0;20"
    assert problem(table=table).code == "ambiguous_number"
    assert compute(table=table, decimal="comma").auc.value == 1


def test_a_note_does_not_decide_which_of_two_columns_is_the_truth():
    table = "y,test\n1,1\n1,0\n0,0\n0,0\n1,1\n\nSource: the ward's book,"
    assert problem(table=table).code == "choose_columns"
