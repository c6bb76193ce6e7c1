"""The Python functions and the command."""

import doctest
import json
import re
import shlex

import numpy as np
import pandas as pd
import polars as pl
import pytest
from click.testing import CliRunner
from PIL import Image
from sklearn.metrics import roc_auc_score

import roccalc
from roccalc import limits
from roccalc.calculators import CALCULATORS
from roccalc.cli import main
from tests.support import ROOT, made_up_cases

Y, S = made_up_cases(60, digits=2)
AUC = pytest.approx(roc_auc_score(Y, S))
WORDS = ["yes" if y else "no" for y in Y]
STUDY = """id,outcome,s100b,ndka
1,Poor,0.52,9.1
2,Poor,0.30,21.4
3,Good,0.13,3.0
4,Poor,0.12,12.5
5,Good,0.10,14.2
6,Good,0.18,8.5
7,Good,0.04,10.4
8,Poor,0.47,6.3
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working directory, with the made-up study of the manual's examples."""
    (tmp_path / "study.csv").write_text(STUDY)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    "labels",
    [
        *(Y, tuple(Y), WORDS, [bool(y) for y in Y], list(np.array(Y)), " ".join(WORDS)),
        *(np.array(Y, dtype=kind) for kind in (int, np.uint8, bool, float, str, object)),
        np.array(Y)[:, None],
        *(pd.Series(Y, dtype=kind) for kind in (int, bool, "Int64", "boolean", "category")),
        *(pd.Series(WORDS, dtype=kind) for kind in (object, "string", "category")),
        *(pl.Series(Y), pl.Series(Y).cast(pl.Boolean), pl.Series(WORDS, dtype=pl.Categorical)),
    ],
    ids=lambda labels: f"{type(labels).__name__} {getattr(labels, 'dtype', '')}",
)
def test_labels_of_any_kind(labels):
    assert roccalc.roc_auc(labels, S).auc.value == AUC


@pytest.mark.parametrize(
    "scores",
    [
        *(
            tuple(S),
            np.array(S),
            np.array(S, dtype=np.float32),
            (np.array(S) * 100).round().astype(int),
        ),
        *(pd.Series(S), pd.Series(S, dtype="Float64"), pl.Series(S), np.array([S, S]).T[:, 1]),
    ],
    ids=lambda scores: f"{type(scores).__name__} {getattr(scores, 'dtype', '')}",
)
def test_scores_of_any_kind(scores):
    assert roccalc.roc_auc(Y, scores).auc.value == AUC


@pytest.mark.parametrize(
    "scores",
    [
        [0.7, None, 0.2],
        np.array([0.7, np.nan, 0.2], dtype=np.float32),
        np.ma.array([0.7, 9, 0.2], mask=[0, 1, 0]),
        pd.Series([0.7, pd.NA, 0.2], dtype="Float64"),
        pl.Series([0.7, None, 0.2]),
    ],
)
def test_gaps_of_any_kind_are_left_out_and_a_score_keeps_its_digits(scores):
    result = roccalc.roc_auc([1, 0, 0], scores, threshold=np.float64(0.7))
    assert (result.cases.dropped, result.at_threshold.tp, result.auc.value) == (1, 1, 1)


@pytest.mark.parametrize("read", [str, lambda path: path, pd.read_csv, pl.read_csv])
def test_a_table_is_a_path_or_a_frame(folder, read):
    table = read(folder / "study.csv")
    options = {"label_column": "outcome", "positive": "Poor"}
    assert roccalc.roc_auc(table, score_column="s100b", **options).auc.value == 14 / 16
    curves = roccalc.compare_curves(table, score_columns=("s100b", "ndka"), **options).curves
    assert [curve.auc.value for curve in curves] == [14 / 16, 10 / 16]


def test_unused_columns_of_any_type_do_no_harm():
    odd = {"when": pd.date_range("2026-01-01", periods=60), "notes": [{"a": [1]}] * 60}
    frame = pd.DataFrame({"y": Y, "s": S, 7: pd.Categorical(WORDS), **odd})
    assert roccalc.roc_auc(frame, label_column="y", score_column="s").auc.value == AUC
    frame = pl.DataFrame({"y": Y, "s": S, "list": [[1]] * 60})
    assert roccalc.roc_auc(frame).auc.value == AUC


@pytest.mark.parametrize(
    ("arguments", "options", "code", "words"),
    [
        (([1, 0], [1, 2, 3]), {}, "length_mismatch", "2 in the first, 3 in this one"),
        (([1, 0], [0.5, "high"]), {}, "not_a_number", "row 2: “high” is not a number"),
        (([1, 0], [np.inf, 1]), {}, "not_a_number", "not a finite number"),
        (([1, 0], np.eye(2)), {}, "wrong_type", "several columns"),
        (([1, 0], {0.1, 0.2}), {}, "wrong_type", "Give a list"),
        (([1, 0], 0.5), {}, "wrong_type", "Give a list"),
        (([], []), {}, "empty", "True class"),
        (([1, 1], [1, 2]), {}, "one_class", "Add cases of the other class"),
        (([1, 0], [2, 1]), {"confidence": 95}, "out_of_range", "confidence='95%'"),
        (([1, 0], [2, 1]), {"treshold": 1}, "unknown_field", "treshold"),
        (([1, 0], [2, 1]), {"lang": "fr"}, "not_a_choice", "en, de, tr"),
        (("absent.csv",), {}, "unreadable_file", "“absent.csv” could not be opened"),
        ((["a", "b"], [2, 1]), {"lang": "de"}, "choose_positive", "positive='b'"),
    ],
)
def test_bad_input_raises_a_readable_error(arguments, options, code, words):
    with pytest.raises(roccalc.InputError, match=re.escape(words)) as caught:
        roccalc.roc_auc(*arguments, **options)
    assert caught.value.code == code


def test_counts_must_be_named():
    with pytest.raises(TypeError):
        roccalc.mcc(45, 5, 10, 50)


@pytest.mark.parametrize("calculator", CALCULATORS, ids=lambda calculator: calculator.id)
def test_function_command_and_api_agree(client, folder, calculator):
    example = dict(calculator.example)
    reply = client.post(f"/api/v1/{calculator.id}", json=example).json
    result = getattr(roccalc, calculator.id.replace("-", "_"))(**example)
    assert result.to_dict() == reply
    assert {key for key in dir(result) if key in reply} == set(reply)
    assert "<table" in result._repr_html_()
    assert all(result.save(name).stat().st_size for name in result.downloads)

    table = example.pop("table", None)
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in example.items()]
    command = [calculator.id, *(["-"] if table else []), *flags]
    assert json.loads(CliRunner().invoke(main, [*command, "--json"], table).output) == reply
    assert CliRunner().invoke(main, command, table).output == f"{result}\n"


def test_nothing_is_cut_and_the_servers_limits_do_not_apply():
    rows = limits.ROWS + 2
    result = roccalc.roc_auc(np.arange(rows) % 2, np.arange(rows))
    assert (len(result.points), result.points[-2].threshold) == (rows + 1, 1)
    many = {f"m{k}": np.roll(S, k) for k in range(limits.CURVES + 1)}
    assert len(roccalc.compare_curves(pl.DataFrame({"y": Y, **many})).curves) == len(many)
    classes = np.arange(300)
    assert roccalc.confusion_matrix(classes, classes).accuracy.value == 1
    assert len(roccalc.roc_auc([0, 1] * 600, range(1_200)).to_dict()["points"]) == 1_201


def test_saving_goes_by_the_name_or_else_the_extension(folder):
    result = roccalc.roc_auc(Y, S, lang="de")
    assert Image.open(result.save("figure 1.png")).width == 1050
    assert "Spezifität" in result.save("my_points.csv").read_text("utf-8").partition("\n")[0]
    with pytest.raises(roccalc.InputError, match=r"roc\.svg"):
        result.save("figure.gif")
    assert not (folder / "figure.gif").exists()


def test_a_name_stays_text_in_a_notebook():
    table = pl.DataFrame({"y": Y, "<b>a": S, "<b>b": S[::-1]})
    assert "<b>" not in roccalc.compare_curves(table)._repr_html_()


def test_the_command_names_the_flag_that_answers_a_question(folder):
    asked = CliRunner().invoke(main, ["roc-auc", "study.csv"])
    assert (asked.exit_code, "--label-column" in asked.output) == (1, True)
    columns = ["--label-column", "outcome", "--score-column", "s100b"]
    assert (
        "--positive 'Poor'" in CliRunner().invoke(main, ["roc-auc", "study.csv", *columns]).output
    )


def test_the_manuals_python_examples(folder):
    text = (ROOT / "docs" / "library.md").read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, "library.md", None, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (outcome.failed, outcome.attempted > 5) == (0, True)


def test_the_manuals_commands(folder):
    text = (ROOT / "docs" / "command.md").read_text(encoding="utf-8")
    assert STUDY in text
    examples = re.findall(r"(?m)^\$ roccalc (.*)\n((?:(?!\$|```).*\n)*)", text)
    assert len(examples) > 3
    for command, shown in examples:
        printed = CliRunner().invoke(main, shlex.split(command)).output.replace("\u00a0", " ")
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed
