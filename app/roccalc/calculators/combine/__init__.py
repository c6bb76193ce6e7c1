"""Markers combined by logistic regression: together, added to others, or adjusted for them."""

from dataclasses import replace
from datetime import date

import numpy as np
from pydantic import Field

from roccalc import effort, limits
from roccalc.analysis import combine, terms
from roccalc.analysis.combine import CombineResult
from roccalc.calculators.combine.report import DESCRIPTION
from roccalc.calculators.combine.words import WORDS
from roccalc.calculators.shared.auc_interval import AucOptions
from roccalc.calculators.shared.fields import ColumnNames, Confidence
from roccalc.calculators.shared.record import Calculator, Study
from roccalc.data.dataset import Column, Dataset, NumberColumn
from roccalc.data.remarks import Remark
from roccalc.data.roles import FREQUENCIES, LABELS, PREDICTORS, PROBABILITY
from roccalc.errors import check_size
from roccalc.report.languages import N_

# As many resamplings of each value take as long as all the fits.
FITTING_WORK = 80


class CombineOptions(AucOptions):
    """Without `score_columns`, all columns but the labels are in the model."""

    added_columns: ColumnNames = Field(
        [], description="The columns that are tested against the model without them."
    )
    log_columns: ColumnNames = Field(
        [], description="The columns that enter as log₂, so that their odds ratio is per doubling."
    )
    category_columns: ColumnNames = Field(
        [], description="The columns whose numbers are codes of categories."
    )
    confidence: Confidence = 0.95


def _analyse(study: Study[CombineOptions]) -> CombineResult:
    options, field = study.options, PREDICTORS.column_field
    fitted_on = study.derivation or study.data
    predictors = terms.learn(fitted_on, options.log_columns, options.category_columns)
    size, rows = len(terms.owners(predictors)), sum(d.used_rows for d in study.datasets.values())
    check_size("terms", size, limits.TERMS, field)
    check_size("model", rows * size, limits.MODEL_VALUES, field)
    effort.expect("resampled", FITTING_WORK * rows * size)
    return combine.analyse(
        study.data,
        study.derivation,
        predictors,
        added=options.added_columns,
        confidence=options.confidence,
        auc_interval=options.auc_interval,
    )


def _probabilities(study: Study[CombineOptions], r: CombineResult) -> Dataset:
    """Never the fitted ones, which would pass for better than they are."""
    data, unseen, labels = r.data, r.unseen, r.data.classes(LABELS)
    columns: dict[str, list[Column]] = {
        LABELS.name: [replace(labels, codes=data.used(labels.codes)[unseen.rows])],
        PROBABILITY.name: [NumberColumn("P", unseen.probabilities)],
    }
    if data.counts is not None:
        counts = replace(data.numbers(FREQUENCIES), values=unseen.counts.astype(np.float64))
        columns[FREQUENCIES.name] = [counts]
    titles = tuple(each.title for each in r.predictors)
    origin = Remark("fitted_elsewhere" if study.derivation else "held_out", titles)
    return Dataset(columns, data.positive, "table", remarks=(origin,))


CALCULATOR = Calculator(
    id="combine",
    title=N_("Combine markers by logistic regression"),
    summary=N_(
        "Find out whether markers work better together, whether a new one adds anything, and "
        "whether it holds after adjusting for age or sex, with an AUC that is not overfitted."
    ),
    starts_from="study",
    article_date=date(2027, 1, 4),
    roles=(LABELS, PREDICTORS, FREQUENCIES),
    takes_derivation_data=True,
    options=CombineOptions,
    analyse=_analyse,
    description=DESCRIPTION,
    words=WORDS,
    example={
        "table": "Status; Alpha; Beta\n"
        "1; 6.1; 78\n1; 8.8; 75\n1; 6.9; 61\n1; 8.9; 61\n1; 6.9; 46\n1; 5.0; 52\n"
        "1; 8.0; 52\n1; 5.6; 80\n1; 7.3; 71\n1; 8.5; 50\n1; 7.8; 62\n1; 7.2; 60\n"
        "1; 4.9; 56\n1; 6.5; 51\n1; 5.4; 51\n1; 8.7; 83\n1; 7.5; 39\n1; 8.0; 39\n"
        "1; 8.4; 80\n1; 7.3; 62\n0; 4.3; 47\n0; 4.9; 58\n0; 4.9; 42\n0; 3.9; 47\n"
        "0; 5.2; 29\n0; 3.7; 30\n0; 5.2; 66\n0; 4.6; 63\n0; 5.0; 48\n0; 8.8; 44\n"
        "0; 4.3; 60\n0; 6.4; 57\n0; 3.1; 51\n0; 5.8; 50\n0; 6.4; 39\n0; 5.4; 49\n"
        "0; 4.9; 48\n0; 5.8; 46\n0; 6.7; 38\n0; 9.0; 60\n0; 3.1; 39\n0; 5.6; 47\n"
        "0; 7.1; 58\n0; 6.3; 52"
    },
    related=("markers", "calibration", "threshold", "compare-curves"),
    passes_on=dict.fromkeys(("calibration", "threshold"), _probabilities),
)
