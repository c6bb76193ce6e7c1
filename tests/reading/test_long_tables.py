"""Long data are judged by their ends. An odd cell in between must count all the same."""

import numpy as np
import pytest

from tests.support import columns_read, compute, problem

ROWS, MIDDLE = 3_000, 1_500


def table(line, *, usual="{label};{row}.5", gap=None):
    lines = [usual.format(label=row % 2, row=row) for row in range(ROWS)]
    if gap:
        lines[3] = f"1;{gap}"
    lines[MIDDLE] = line
    return {"table": "\n".join(["y;p", *lines]), "label_column": "y", "score_column": "p"}


@pytest.mark.parametrize(
    ("usual", "line", "read"),
    [
        ("{label};{row},5", "1;1.200", (1, 1200)),
        ("{label};{row},5", "1;1.200,25", (1, 1200.25)),
        ("{label};{row}.5", "1;1,200", (1, 1200)),
        ("{label};{row}.5", "1.0;7", (1, 7)),
        ("{label};{row}.5", "+1;7;", (1, 7)),
        ("{label};{row}0", "0;2,5", (0, 2.5)),
        ("{label};{row}0", "0;12345678901", (0, 12_345_678_901)),
    ],
)
def test_a_less_plain_cell_is_read(usual, line, read):
    labels, scores = columns_read(**table(line, usual=usual), missing="none")
    assert (len(labels), (labels[MIDDLE], scores[MIDDLE])) == (ROWS, read)


@pytest.mark.parametrize(
    ("usual", "line", "code"),
    [
        ("{label};{row},5", "1;2.5", "not_a_number"),
        ("{label};{row}.5", "1;2,5", "not_a_number"),
        ("{label};{row}.5", "1;2.5;7", "ragged_row"),
        ("{label};{row}.5", "1;inf", "not_a_number"),
        ("{label};{row}.5", "2;0.5", "too_many_classes"),
        ("{label};{row}", "1;1.200", "ambiguous_number"),
    ],
)
def test_a_fault_is_named_with_its_row(usual, line, code):
    found = problem(**table(line, usual=usual))
    assert (found.code, found.row) == (code, MIDDLE + 2)


@pytest.mark.parametrize("line", ["NA;0,5", "1;NA", "1;", "1;#YOK", ";0,5", "1"])
def test_every_gap_is_counted(line):
    assert compute(**table(line, usual="{label};{row},5", gap="#YOK")).cases.dropped == 2


def test_gaps_that_close_a_group_are_counted():
    rows = [f"{row}.5,{'NA' if row in (2, ROWS - 1) else f'{row}.25'}" for row in range(ROWS)]
    columns = {"positive_scores_column": "ill", "negative_scores_column": "well"}
    assert compute(table="\n".join(["ill,well", *rows]), **columns).cases.dropped == 2


def test_early_gaps_do_not_hide_a_late_class():
    labels = np.arange(ROWS) % 2.0
    labels[[3, 5]], labels[MIDDLE] = np.nan, 2
    found = problem(labels=labels.tolist(), scores=list(range(ROWS)))
    assert (found.code, found.row) == ("too_many_classes", MIDDLE + 1)
