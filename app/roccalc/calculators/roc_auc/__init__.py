"""The ROC curve, its area, and the 2×2 table at one threshold."""

from datetime import date
from typing import Annotated

from pydantic import Field

from roccalc import effort, limits
from roccalc.analysis import roc_auc
from roccalc.analysis.roc_auc import RocResult
from roccalc.calculators.roc_auc.report import DESCRIPTION
from roccalc.calculators.roc_auc.words import WORDS
from roccalc.calculators.shared.auc_interval import AucOptions
from roccalc.calculators.shared.fields import AS_COUNT, Confidence, MaxFpr, Threshold
from roccalc.calculators.shared.record import Calculator, Study
from roccalc.data.dataset import Dataset
from roccalc.data.roles import FREQUENCIES, LABELS, SCORE
from roccalc.errors import Problem, Refusal
from roccalc.report.languages import N_
from roccalc.stats.bootstrap import CASES_PER_MULTINOMIAL_DRAW


class RocOptions(AucOptions):
    threshold: Threshold = Field(
        None, description="By default 0.5 if all scores lie in 0..1, else the first of `best`."
    )
    confidence: Confidence = 0.95
    max_fpr: MaxFpr = None
    bootstrap: Annotated[int | None, AS_COUNT] = Field(
        None,
        description="Adds percentile intervals and a band from this many stratified replicates.",
    )


def _analyse(study: Study[RocOptions]) -> RocResult:
    options = study.options
    _refuse_too_much_resampling(options.bootstrap or 0, study.data)
    return roc_auc.analyse(
        study.data,
        threshold=options.threshold,
        confidence=options.confidence,
        auc_interval=options.auc_interval,
        max_fpr=options.max_fpr,
        replicates=options.bootstrap,
    )


def _refuse_too_much_resampling(replicates: int, data: Dataset) -> None:
    if replicates > limits.in_force(limits.REPLICATES):
        details = {"limit": limits.REPLICATES}
        raise Refusal(Problem("out_of_range", details, variant="le", field="bootstrap"))
    rows, limit = data.used_rows, limits.REPLICATES_TIMES_ROWS
    if data.counts is not None:
        rows = min(int(data.counts.sum()), rows * CASES_PER_MULTINOMIAL_DRAW)
    if replicates * rows > limits.in_force(limit):
        details = {"limit": limit, "most": limit // rows}
        raise Refusal(Problem("too_large", details, variant="resampling", field="bootstrap"))
    effort.expect("resampled", replicates * rows)


CALCULATOR = Calculator(
    id="roc-auc",
    title=N_("ROC AUC calculator"),
    summary=N_(
        "Paste true classes or diagnoses with their scores or test values to get the ROC "
        "curve, the AUC with its confidence interval, and the best threshold (cut-off)."
    ),
    starts_from="scores",
    article_date=date(2027, 1, 2),
    roles=(LABELS, SCORE, FREQUENCIES),
    options=RocOptions,
    analyse=_analyse,
    description=DESCRIPTION,
    words=WORDS,
    example={
        "labels": "1; 1; 0; 1; 0; 0; 1; 0; 1; 0",
        "scores": "0.9; 0.8; 0.7; 0.85; 0.3; 0.2; 0.6; 0.4; 0.75; 0.1",
    },
    related=(
        "threshold",
        "compare-curves",
        "confusion-matrix",
        "mcc",
        "gini-lift",
        "calibration",
        "sample-size",
        "kendall-tau",
    ),
)
