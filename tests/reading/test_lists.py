import numpy as np
import pytest

from tests.support import columns_read, compute, made_up_cases, problem

LABELS, SCORES = [1, 1, 0, 0], [0.8, 0.25, 0.5, 0.125]


@pytest.mark.parametrize(
    "scores",
    [
        "0.8 0.25 0.5 0.125",
        "  0.8   0.25\n  0.5   0.125 \n",
        "0.8,0.25,0.5,0.125",
        "0.8,0.25,\n0.5,0.125,",
        "0.8, 0.25,0.5 ,0.125",
        "0,8, 0,25, 0,5, 0,125",
        "0,8, 0,25,\n0,5, 0,125",
        "0,8;0,25;\n\n0,5;0,125;",
        "0,8;\t0,25;\t0,5;\t0,125",
        "0,8 0,25; 0,5 0,125",
        "0,8\t0,25\t0,5\t0,125\t",
        "0,8\t\n0,25\t\n0,5\t\n0,125\t\n",
        "0.8,\n0.25,\n0.5,\n0.125",
        ",8\r,25\r,5\r,125\r",
        "\ufeff0.8\r\n0.25\r\n0.5\r\n0.125\r\n\r\n\r\n",
        "0.8,\u00a00.25,\u00a00.5,\u00a00.125",
        "0.8\u00a00.25\u00a00.5\u00a00.125",
        '"0,8"\n"0,25"\n"0,5"\n"0,125"',
        '"0.8","0.25","0.5","0.125"',
        "8e-1 2.5E-01 +.5 125e-3",
        "80% 25% 50% 12.5%",
        "80 % 25 % 50 % 12,5 %",
        "%80 %25 %50 %12,5",
        "% 80\n% 25\n% 50\n% 12,5",
        "80\u00a0%; 25%; 50\u202f%; 12,5%",
        "[tensor(0.8000), tensor(0.2500), tensor(0.5000), tensor(0.1250)]",
        "[tensor(0.8, device='cuda:0'), tensor(.25, grad_fn=<S>), tensor([0.5]), array(0.125)]",
        "[0.8, 0.25, 0.5, 0.125]",
        "[\n\t0.8,\n\t0.25,\n\t0.5,\n\t0.125\n]",
        "(0.8, 0.25, 0.5, 0.125,)",
        "y_score = [0.8,0.25,0.5,0.125];",
        "[0.8   0.25\n 0.5   0.125]",
        "array([0.8  , 0.25 ,\n       0.5  , 0.125], dtype=float32)",
        "np.array([[0.8], [0.25], [0.5], [0.125]])",
        "[[0.8  ]\n [0.25 ]\n [0.5  ]\n [0.125]]",
        "[np.float64(0.8), np.float64(0.25), np.float64(0.5), np.float64(0.125)]",
        "tensor([0.8000, 0.2500, 0.5000, 0.1250], grad_fn=<SigmoidBackward0>)",
        "['0,8', '0,25', '0,5', '0,125']",
        "p <- c(0.8, 0.25,\n  0.5, 0.125)",
        "[1] 0.800 0.250\n[3] 0.500 0.125",
        "0    0.800\n1    0.250\n2    0.500\n3    0.125\nName: p, dtype: float64",
        "Predicted risk, 1 year (%)\n80%\n25%\n50%\n12.5%",
        "    1     2 \n0.800 0.250 \n    3     4 \n0.500 0.125 ",
        "Score(%)\n0.8\n0.25\n0.5\n0.125",
        "CA19.9\n0.8\n0.25\n0.5\n0.125",
        [0.8, "0,25", "0,5", 0.125],
        "0,8\n0,25\n0,5\n0,125".encode("utf-16"),
    ],
)
def test_scores_in_any_form(scores):
    assert columns_read(labels=LABELS, scores=scores) == (LABELS, SCORES)


@pytest.mark.parametrize(
    "labels",
    [
        "1,1,0,0",
        "1,1,\n0,0",
        "1 1\n0 0",
        "1\t1\n0\t0",
        "1, 1, 0,\n0",
        "1,0\n1,0\n0,0\n0,0",
        "1,00 1,00 0,00 0,00",
        "1,0; 1,0; 0,0; 0,0",
        "Durum\n1,0\n1,0\n0,0\n0,0",
        "1,00\n1,00\n,00\n,00",
        "0  yes\n1  yes\n2  no\n3  no\ndtype: category\nCategories (2, str): ['no', 'yes']",
        "+1 1.0 −1 -1",
        "[1. 1. 0. 0.]",
        "c(1L, 1L, 0L, 0L)",
        "[ True  True\n False False]",
        "[np.True_, np.True_, np.False_, np.False_]",
        '[1] "yes" "yes"\n[3] "no"  "no"',
        "[1] case    case    control control\nLevels: case control",
        "array(['pos', 'pos', 'neg', 'neg'], dtype='<U3')",
        "Sick (1 = yes, 0 = no)\n1\n1\n0\n0",
        "HASTA;Hasta;SAĞLAM;sağlam",
        "dogru dogru yanlis yanlis",
        "VAR var YOK Yok",
        "POZİTİF\nPOZITIF\nnegatıf\nNEGATİF",
        "krank krank\ngesund gesund",
        "'ja' 'ja' 'nein' 'nein'",
        [True, True, False, False],
        [1, "1", 0.0, "0,0"],
    ],
)
def test_plain_labels_in_any_form(labels):
    assert columns_read(labels=labels, scores=SCORES) == (LABELS, SCORES)


@pytest.mark.parametrize(
    ("labels", "positive"),
    [
        ("2 2 1 1", 2),
        ("bad bad\ngood good", "BAD"),
        ("bad, bad,\ngood, good", "bad"),
        ("poor outcome; poor  outcome; good outcome; good outcome", "poor outcome"),
        ("poor outcome, poor outcome, good outcome, good outcome", "poor outcome"),
        ("6-month outcome\npoor outcome\npoor outcome\ngood outcome\ngood outcome", "poor outcome"),
        ("hasta\nhasta\nhasta değil\nhasta değil", "hasta"),
        ("Disease present\nDisease present\nNo disease\nNo disease", "disease present"),
        ("grade 2\ngrade 2\ngrade 1\ngrade 1", "grade 2"),
        ("died, early\ndied, early\nalive\nalive", "died, early"),
        ("['very sick' 'very sick' 'well' 'well']", "very sick"),
        ("Mild Mild None None", "mild"),
        (">50K\n>50K\n<=50K\n<=50K", ">50K"),
    ],
)
def test_other_labels_need_a_choice(labels, positive):
    question = problem(labels=labels, scores=SCORES)
    assert (question.code, len(question.choices)) == ("choose_positive", 2)
    assert columns_read(labels=labels, scores=SCORES, positive=positive) == (LABELS, SCORES)


def test_the_choice_shows_each_class_with_its_count():
    question = problem(labels="good bad good Good", scores=SCORES, positive="poor")
    assert [dict(answer.label.details) for answer in question.answers] == [
        {"value": "bad", "count": 1},
        {"value": "good", "count": 3},
    ]


@pytest.mark.parametrize(
    "gap",
    [
        "",
        " ",
        "NA",
        "n/a",
        "NaN",
        "null",
        "None",
        ".",
        "-",
        "?",
        ".a",
        "#N/A",
        "#SAYI/0!",
        "#WERT!",
    ],
)
def test_gaps_are_left_out_and_counted(gap):
    inputs = {
        "labels": f"{gap}\nyes\nyes\nyes\nno\nno\nno\n",
        "scores": f"9\n8\n{gap}\n2\n5\n1\n{gap}\n",
    }
    assert (columns_read(**inputs)[1], compute(**inputs).cases.dropped) == ([8, 2, 5, 1], 3)


def test_a_gap_in_a_row_of_values():
    assert columns_read(labels="1;1;;0;0", scores="4\t\t3\t2\t1")[1] == [4, 2, 1]


@pytest.mark.parametrize(
    ("labels", "scores"),
    [
        ("1\t0\t\n0\t1\t0", "9\t2\t3\n5\t4\t"),
        ('["yes","no",,"no","yes","no"]', '["9","2","3","5","4",,]'),
    ],
)
def test_gaps_in_both_lists_keep_the_rows_aligned(labels, scores):
    assert columns_read(labels=labels, scores=scores) == ([1, 0, 0, 1], [9, 2, 5, 4])


@pytest.mark.parametrize(("above_labels", "above_scores"), [("case", "score"), ("Outcome", "Na")])
def test_headings_that_look_like_values(above_labels, above_scores):
    result = compute(labels=f"{above_labels}\ncase\ncontrol", scores=f"{above_scores}\n140\n132")
    assert (result.cases.total, result.cases.dropped, result.cases.score_column) == (
        2,
        0,
        above_scores,
    )


def test_a_single_positive_at_the_top_is_no_heading():
    read = columns_read(labels="yes\nno\nno", scores="Score\n3\n2\n1")
    assert read == ([1, 0, 0], [3, 2, 1])


def test_three_digit_scores_in_wrapped_lines_are_no_thousands():
    assert columns_read(labels=LABELS, scores="650 720\n580 610")[1] == [650, 720, 580, 610]
    assert columns_read(labels="1 0 1 0 1 0", scores="95 120 130\n88 140 150")[1][3] == 88
    assert columns_read(labels="1 0", scores="650 720\n580 610")[1] == [650720, 580610]


@pytest.mark.parametrize("separator", [" ", ",", ", ", ";", "\t", "\n"])
def test_lists_longer_than_any_sample(separator):
    labels, scores = made_up_cases(3_000)
    typed = [separator.join(map(str, values)) for values in (labels, scores)]
    assert columns_read(labels=typed[0], scores=typed[1]) == (labels, scores)


def test_what_numpy_prints_is_read_in_full_or_refused():
    labels, scores = map(np.array, made_up_cases(1_200))
    assert problem(labels=repr(labels), scores=str(scores)).code == "cut_short"
    with np.printoptions(threshold=2_000):
        read = columns_read(labels=str(labels), scores=repr(scores))
    assert read == (labels.tolist(), scores.tolist())


@pytest.mark.parametrize(
    ("labels", "scores", "expected"),
    [
        ("", "1 2", ("empty", "labels", None)),
        ("1 0", " \n", ("empty", "scores", None)),
        ("1 0", "NA NA", ("empty", "labels", None)),
        ("1 0 1", "1 2", ("length_mismatch", "scores", None)),
        ("1 0 1 0", "0,9,0,3,0,4,0,1", ("length_mismatch", "scores", None)),
        ("1 0 1 0", "0.9\n\n0.3 0.4\n0.1", ("not_a_number", "scores", 3)),
        ("1 1 0", "1 2 NA", ("one_class", "labels", None)),
        ("Tanı\n1\n1", "Puan\n1\n2", ("one_class", "labels", None)),
        ("1 0 1", "O.9 0.5 0.2", ("not_a_number", "scores", 1)),
        ("1\n0\n1", "high\n0.5\n0.2", ("not_a_number", "scores", 1)),
        ("y\n1\n0\n1", "p\n0.9\n<LOD\n0.2", ("not_a_number", "scores", 3)),
        ("1\n0\n1\n0", "0,9\n0,3,5\n0,4\n0,1", ("not_a_number", "scores", 2)),
        ("1 0 1", "0.9; 0,5; 0.2", ("not_a_number", "scores", 2)),
        ("1 0 1", "0,9; 0,5; 0.2", ("not_a_number", "scores", 3)),
        ("1 0 1 0", "(12)\n5\n7\n(3)", ("not_a_number", "scores", 1)),
        ("[[1 0]\n [0 1]]", "[[0.9 0.1]\n [0.2 0.8]]", ("wrong_type", "labels", None)),
        ("1 0 1", "1 -Inf 2", ("not_a_number", "scores", 2)),
        ("1 0 1", "1 2 1e999", ("not_a_number", "scores", 3)),
        ("1 0 1", "1 5%0 2", ("not_a_number", "scores", 2)),
        ("1 0 1", "1\n#####\n2", ("not_a_number", "scores", 2)),
        ("1 0 1", [1, True, 2], ("not_a_number", "scores", 2)),
        ("1 0 1", [1, [2], 3], ("wrong_type", "scores", None)),
        ("1 0 1", [1, 2, 10**400], ("wrong_type", "scores", None)),
        (
            "1 0",
            '[1] 1 2\n [ reached getOption("max.print") -- omitted 5 entries ]',
            ("cut_short", "scores", None),
        ),
        (
            "1 0",
            "0  1.5\n   ...\n9  2.5\nLength: 10, dtype: float64",
            ("cut_short", "scores", None),
        ),
        ("1 0 1 0", "1 2 ... 4", ("cut_short", "scores", None)),
        ("yse yes no no yes", "1 2 3 4 5", ("too_many_classes", "labels", 1)),
        ("None Mild Severe Mild Severe", "1 2 3 4 5", ("too_many_classes", "labels", 1)),
        ("1 2 0 1 0", "1 2 3 4 5", ("too_many_classes", "labels", 2)),
        (list(range(999)), list(range(999)), ("too_many_classes", "labels", 3)),
    ],
)
def test_refusals_name_field_and_row(labels, scores, expected):
    refused = problem(labels=labels, scores=scores)
    assert (refused.code, refused.field, refused.row) == expected
