"""Sentences that several paragraphs and tables share."""

from collections.abc import Iterator

from roccalc.analysis.scored import Cases
from roccalc.report.phrases import Phrases
from roccalc.stats.confusion import Matrix, Measures
from roccalc.stats.estimate import Estimate
from roccalc.stats.new_cases import REPLICATES, InNewCases


def class_sizes(cases: Cases | Matrix, phrase: Phrases) -> str:
    count = phrase.formats.count
    return phrase.gettext(
        "The analysis included %(total)s observations (%(positives)s positive, "
        "%(negatives)s negative).",
        total=count(cases.total),
        positives=count(cases.positives),
        negatives=count(cases.negatives),
    )


def many_classes(total: int, classes: int, phrase: Phrases) -> str:
    return phrase.gettext(
        "The analysis included %(total)s observations in %(classes)s classes.",
        total=phrase.formats.count(total),
        classes=classes,
    )


def excluded(rows: int, phrase: Phrases) -> Iterator[str]:
    if rows:
        yield phrase.ngettext(
            "%(count)s record with a missing value was excluded.",
            "%(count)s records with missing values were excluded.",
            rows,
        )


def sample(cases: Cases, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield class_sizes(cases, phrase)
    yield from excluded(cases.dropped, phrase)
    if cases.direction == "higher":
        yield _("Higher values were taken to indicate a positive case.")
    if cases.direction == "lower":
        yield _("Lower values were taken to indicate a positive case.")


def area_interval(auc: Estimate, phrase: Phrases) -> str:
    _ = phrase.gettext
    if auc.method == "hanley_mcneil":
        return _(
            "The confidence interval (CI) for the area under the curve (AUC) was calculated by "
            "the method of Hanley and McNeil (1982)."
        )
    if auc.method == "delong":
        return _(
            "The confidence interval (CI) for the area under the curve (AUC) was calculated by "
            "the method of DeLong et al. (1988)."
        )
    return _(
        "The confidence interval (CI) for the area under the curve (AUC) was calculated by "
        "the score method of Newcombe (2006, method 5)."
    )


def named_area(name: str, auc: Estimate, confidence: float, phrase: Phrases) -> str:
    return phrase.gettext(
        "The AUC of %(name)s was %(auc)s (%(interval)s, %(method)s method).",
        name=name,
        auc=phrase.value(auc),
        interval=phrase.bounds(auc, confidence),
        method=phrase.method(auc),
    )


def at_cut_off(cut_off: str, m: Measures, confidence: float, phrase: Phrases) -> Iterator[str]:
    yield phrase.gettext(
        "At the cut-off %(threshold)s, sensitivity was %(sensitivity)s and specificity "
        "%(specificity)s.",
        threshold=cut_off,
        sensitivity=phrase.estimate(m.sensitivity, confidence, "percent"),
        specificity=phrase.estimate(m.specificity, confidence, "percent"),
    )
    yield from predictive_values(m, confidence, phrase)


def out_of_bag(phrase: Phrases) -> str:
    return phrase.gettext(
        "Performance in new cases was estimated by choosing the cut-off again in each of "
        "%(count)s stratified bootstrap samples and applying it to the observations not drawn.",
        count=phrase.formats.count(REPLICATES),
    )


def in_new_cases(
    expected: InNewCases | None, phrase: Phrases, *, has_prices: bool = False
) -> Iterator[str]:
    if not expected:
        return
    _, formats = phrase.gettext, phrase.formats
    yield out_of_bag(phrase)
    yield _(
        "The sensitivity expected in new cases was %(sensitivity)s and the specificity "
        "%(specificity)s.",
        sensitivity=formats.percent(expected.sensitivity),
        specificity=formats.percent(expected.specificity),
    )
    if has_prices and expected.cost is not None:
        yield _(
            "The total cost expected in as many new cases was %(cost)s.",
            cost=formats.ratio(expected.cost),
        )


def interval_methods(phrase: Phrases, *named: tuple[str, Estimate]) -> Iterator[str]:
    if each := [f"{phrase.method(e)} ({name})" for name, e in named if e.low is not None]:
        yield phrase.gettext(
            "Confidence intervals (CI) were calculated by these methods: %(methods)s.",
            methods="; ".join(each),
        )


def predictive_values(m: Measures, confidence: float, phrase: Phrases) -> Iterator[str]:
    yield phrase.gettext(
        "At the sample’s prevalence of %(prevalence)s, the positive predictive value was "
        "%(ppv)s and the negative predictive value %(npv)s.",
        prevalence=phrase.measure(m, "prevalence"),
        ppv=phrase.estimate(m.precision, confidence, "percent"),
        npv=phrase.estimate(m.npv, confidence, "percent"),
    )
    yield from perfect_by_chance(m, phrase)


def perfect_by_chance(m: Matrix, phrase: Phrases) -> Iterator[str]:
    """A predictive value of 100% only says that no such error has been seen yet."""
    _, count, whole = phrase.gettext, phrase.formats.count, phrase.formats.level(1)
    if m.tp and m.negatives and not m.fp:
        yield _(
            "The positive predictive value of %(whole)s rests on having seen no false positive "
            "(negative cases: %(count)s); the true value may well be lower.",
            whole=whole,
            count=count(m.negatives),
        )
    if m.tn and m.positives and not m.fn:
        yield _(
            "The negative predictive value of %(whole)s rests on having seen no false negative "
            "(positive cases: %(count)s); the true value may well be lower.",
            whole=whole,
            count=count(m.positives),
        )


def in_brackets(estimate: Estimate, confidence: float, phrase: Phrases) -> str:
    return phrase.gettext(
        "In brackets: %(interval)s (%(method)s).",
        interval=phrase.ci(confidence),
        method=phrase.method(estimate),
    )
