"""AUCs for more than two classes: each against the rest, their means, and Hand and Till's."""

from dataclasses import dataclass

import numpy as np

from roccalc.analysis.result import Internal, Result
from roccalc.data.dataset import Dataset
from roccalc.data.roles import CLASS_LABELS, CLASS_SCORES
from roccalc.stats.auc_intervals import AucInterval, estimate_area
from roccalc.stats.estimate import Estimate
from roccalc.stats.multiclass_auc import class_curves, means
from roccalc.stats.sweep import Sweep


@dataclass(frozen=True, kw_only=True)
class ClassArea:
    """`against` has this class's AUC against each class alone, and null against itself."""

    name: str
    column: str | None
    cases: int
    auc: Estimate
    against: list[float | None]
    sweep: Internal[Sweep]


@dataclass(frozen=True, kw_only=True)
class MulticlassResult(Result):
    total: int
    dropped: int
    confidence: float
    classes: list[ClassArea]
    macro: Estimate
    weighted: Estimate
    hand_till: Estimate


def analyse(data: Dataset, *, confidence: float, auc_interval: AucInterval) -> MulticlassResult:
    labels = data.classes(CLASS_LABELS)
    columns = {str(column.of_class): column for column in data.all_numbers(CLASS_SCORES)}
    names = data.in_order(columns)
    places = np.array([names.index(n) if n in columns else -1 for n in labels.classes], np.int16)
    scores = [data.used(columns[name].values) for name in names]
    codes = places[data.used(labels.codes)]
    curves = class_curves(codes, scores, data.counts)
    areas = [estimate_area(sweep, confidence, auc_interval) for sweep in curves.sweeps]
    classes = [
        ClassArea(
            name=name,
            column=columns[name].name,
            cases=sweep.positives,
            auc=area.shown,
            against=[None if other == name else auc for other, auc in zip(names, row, strict=True)],
            sweep=sweep,
        )
        for name, sweep, area, row in zip(
            names, curves.sweeps, areas, curves.pairwise.tolist(), strict=True
        )
    ]
    mean = means(codes, scores, data.counts, curves, [area.bounded for area in areas])
    return MulticlassResult(
        total=curves.sweeps[0].total,
        dropped=data.left_out["missing"],
        confidence=confidence,
        classes=classes,
        macro=mean.macro,
        weighted=mean.weighted,
        hand_till=mean.hand_till,
        notices=[],
    )
