"""The paragraphs for a manuscript."""

from collections.abc import Iterator

from roccalc.analysis.compare_tests import COMPARED, Pair, TestsResult
from roccalc.calculators.shared import sentences
from roccalc.report.languages import N_
from roccalc.report.phrases import Phrases

MOST_NAMED_TESTS = 3
DIFFERENCES = {
    "sensitivity": N_(
        "The difference in sensitivity, %(first)s minus %(second)s, was %(figures)s."
    ),
    "specificity": N_(
        "The difference in specificity, %(first)s minus %(second)s, was %(figures)s."
    ),
    "accuracy": N_("The difference in accuracy, %(first)s minus %(second)s, was %(figures)s."),
}


def methods(r: TestsResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield from sentences.outcome(r.subject, phrase)
    yield _(
        "The tests %(names)s were evaluated in the same observations.",
        names=phrase.listed(phrase.quoted(test.title) for test in r.tests),
    )
    yield _(
        "Intervals for proportions are Wilson score intervals, and those for likelihood ratios "
        "are by the log method."
    )
    yield from sentences.zero_cells(sentences.likelihood_ratios(r.tests), phrase)
    yield _(
        "Sensitivity, specificity and accuracy were compared by the exact two-sided McNemar test, "
        "and their differences are given with the score interval of Tango (1998)."
    )
    if len(r.pairs) > 1:
        yield _(
            "For each measure, p-values were adjusted for the number of pairs by Holm’s method."
        )
    yield _("Agreement between tests was measured by Cohen’s kappa.")


def results(r: TestsResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield from sentences.sample(r.cases, r.subject, phrase)
    yield _(
        "%(table)s and %(figure)s give the accuracy of each test.",
        table=phrase.table("tests"),
        figure=phrase.figure("rates"),
    )
    for test in r.tests if len(r.tests) <= MOST_NAMED_TESTS else ():
        yield _(
            "%(name)s had a sensitivity of %(sensitivity)s and a specificity of %(specificity)s.",
            name=phrase.quoted(test.title),
            sensitivity=phrase.estimate(test.sensitivity, r.confidence, "percent"),
            specificity=phrase.estimate(test.specificity, r.confidence, "percent"),
        )
    if len(r.pairs) == 1:
        *first, last = (_difference(r, r.pairs[0], measure, phrase) for measure in COMPARED)
        yield from (*first, phrase.cite(last, table="pairs", figure="differences"))
        kappa = phrase.estimate(r.pairs[0].kappa, r.confidence)
        yield _("Kappa between the two tests was %(kappa)s.", kappa=kappa)
        return
    counts = _(
        "After adjustment, %(sensitivity)s of the %(pairs)s pairs differed significantly in "
        "sensitivity, %(specificity)s in specificity and %(accuracy)s in accuracy.",
        pairs=len(r.pairs),
        **{measure: len(r.differing(measure)) for measure in COMPARED},
    )
    yield phrase.cite(counts, table="pairs")
    differing = [(pair, measure) for measure in COMPARED[:2] for pair in r.differing(measure)]
    if len(differing) <= sentences.MOST_NAMED:
        yield from (_difference(r, pair, measure, phrase) for pair, measure in differing)


def cautions(r: TestsResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    if any(len(r.differing(measure)) < len(r.pairs) for measure in COMPARED[:2]):
        yield _(
            "A difference that is not significant does not show that the tests are equivalent; "
            "its interval gives the range that the data allow."
        )
    yield _(
        "Accuracy and predictive values depend on prevalence, and hold only for populations in "
        "which it is similar."
    )
    yield from sentences.few_cases(r.cases, phrase)
    yield from sentences.complete_cases(r.cases.dropped, phrase)


def _difference(r: TestsResult, pair: Pair, measure: str, phrase: Phrases) -> str:
    test, p = getattr(pair, measure), phrase.formats.p_statement
    value = phrase.with_unit(phrase.value(test.difference, "points"), "points")
    verdict = (
        phrase.gettext("adjusted %(p)s", p=p(test.p_holm)) if len(r.pairs) > 1 else p(test.p_value)
    )
    figures = f"{value} ({phrase.bounds(test.difference, r.confidence, 'points')}; {verdict})"
    return phrase.gettext(
        DIFFERENCES[measure],
        first=phrase.quoted(r.title(pair.first)),
        second=phrase.quoted(r.title(pair.second)),
        figures=figures,
    )
