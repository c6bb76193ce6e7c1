"""Several confusion matrices, and how their ranking turns with the measure."""

from dataclasses import dataclass
from math import comb

from roccalc.analysis.result import Ranked, Result
from roccalc.data.dataset import Dataset
from roccalc.data.roles import Kind, Role
from roccalc.errors import Message, Problem, Refusal
from roccalc.stats import ranking
from roccalc.stats.confusion import Matrix, Measures
from roccalc.stats.ranking import Measure


def _cell(name: str, description: str, headings: str) -> Role:
    return Role(name, Kind.COUNTS, f"{name}_column", description, headings=tuple(headings.split()))


MODELS = Role("models", Kind.NAMES, "model_column", "The name of the model")
TP = _cell("tp", "The true positives", "tp rp dp gp truepos richtigpos doğrupoz gerçekpoz")
FP = _cell("fp", "The false positives", "fp yp falsepos falschpos yanlişpoz yalancipoz")
FN = _cell("fn", "The false negatives", "fn yn falseneg falschneg yanlişneg yalancineg")
TN = _cell("tn", "The true negatives", "tn rn dn gn trueneg richtigneg doğruneg gerçekneg")


@dataclass(frozen=True, kw_only=True)
class Model(Measures):
    """A rank is null where the measure is undefined."""

    name: str
    ranks: dict[Measure, int | None]


@dataclass(frozen=True, kw_only=True)
class ModelsResult(Result):
    """`swaps` counts the pairs that two measures order oppositely.

    `swapped` names those pairs for the two chosen measures, the first measure's favourite first.
    `baseline` flags nobody among the first model's cases. `distinct_leaders` counts the models
    that some measure ranks first, ties included; `always_first` are those that every measure does.
    """

    models: list[Model]
    baseline: Measures
    leaders: dict[Measure, list[str]]
    distinct_leaders: int
    always_first: list[str]
    model_pairs: int
    swaps: dict[Measure, dict[Measure, int]]
    first_measure: Measure
    second_measure: Measure
    swapped: Ranked[tuple[str, str]]


def analyse(data: Dataset, *, first_measure: Measure, second_measure: Measure) -> ModelsResult:
    column = data.classes(MODELS)
    names = [column.classes[code] for code in column.codes]
    if len(names) < 2:
        raise Refusal(Problem("too_few", variant="models", field="table"))
    cells = zip(*(map(int, data.numbers(role).values) for role in (TP, FP, FN, TN)), strict=True)
    matrices = [Matrix(tp=tp, fp=fp, fn=fn, tn=tn) for tp, fp, fn, tn in cells]
    measured = [Measures.of(matrix, 0.95) for matrix in matrices]
    ranks = {name: ranking.rank(measured, name) for name in ranking.MEASURES}
    leaders = {m: [n for n, rank in zip(names, ranks[m], strict=True) if rank == 1] for m in ranks}
    swapped = ranking.swapped_pairs(ranks[first_measure], ranks[second_measure])
    has_one_sample = len({(m.positives, m.negatives) for m in matrices}) == 1
    nobody = Matrix(tp=0, fp=0, fn=matrices[0].positives, tn=matrices[0].negatives)
    return ModelsResult(
        models=[
            Model.of(matrix, 0.95, name=name, ranks={m: ranks[m][index] for m in ranks})
            for index, (name, matrix) in enumerate(zip(names, matrices, strict=True))
        ],
        baseline=Measures.of(nobody, 0.95),
        leaders=leaders,
        distinct_leaders=len({name for each in leaders.values() for name in each}),
        always_first=[n for n in names if all(n in each for each in leaders.values() if each)],
        model_pairs=comb(len(names), 2),
        swaps={
            a: {b: len(ranking.swapped_pairs(ranks[a], ranks[b])) for b in ranks} for a in ranks
        },
        first_measure=first_measure,
        second_measure=second_measure,
        swapped=[(names[i], names[j]) for i, j in swapped],
        notices=[] if has_one_sample else [Message("different_totals")],
    )
