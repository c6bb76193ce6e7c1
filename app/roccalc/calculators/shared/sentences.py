"""Sentences that several paragraphs and tables share."""

from collections.abc import Iterable, Iterator, Mapping

from roccalc.analysis.scored import Cases
from roccalc.analysis.subject import Subject
from roccalc.report.phrases import Phrases
from roccalc.stats.confusion import Matrix, Measures
from roccalc.stats.estimate import Estimate
from roccalc.stats.new_cases import InNewCases
from roccalc.stats.sweep import Direction, Sweep

MOST_NAMED = 6
FEW_CASES = 30


def outcome(subject: Subject, phrase: Phrases) -> Iterator[str]:
    """For the Methods: the outcome and its two classes, as far as they have names."""
    _ = phrase.gettext
    if subject.positive is None or subject.negative is None:
        if subject.outcome:
            yield _("The outcome was %(outcome)s.", outcome=phrase.quoted(subject.outcome))
        return
    positive, negative = phrase.quoted(subject.positive), phrase.quoted(subject.negative)
    if subject.outcome:
        yield _(
            "The outcome was %(outcome)s, with %(positive)s as the positive and %(negative)s as "
            "the negative class.",
            outcome=phrase.quoted(subject.outcome),
            positive=positive,
            negative=negative,
        )
    else:
        yield _(
            "The positive class was %(positive)s and the negative class %(negative)s.",
            positive=positive,
            negative=negative,
        )


def roc_analysis(subject: Subject, phrase: Phrases) -> str:
    """For the Methods. It names up to MOST_NAMED markers, and spells out ROC and AUC."""
    titles = [phrase.quoted(marker.title) for marker in subject.markers if marker.title]
    if not 0 < len(titles) <= MOST_NAMED:
        return phrase.gettext(
            "Discrimination was assessed by receiver operating characteristic (ROC) analysis and "
            "summarised by the area under the curve (AUC)."
        )
    return phrase.gettext(
        "The discrimination of %(markers)s was assessed by receiver operating characteristic "
        "(ROC) analysis and summarised by the area under the curve (AUC).",
        markers=phrase.listed(titles),
    )


def direction(positive_end: Direction | None, phrase: Phrases) -> Iterator[str]:
    if positive_end == "higher":
        yield phrase.gettext("Higher values were taken to indicate a positive case.")
    if positive_end == "lower":
        yield phrase.gettext("Lower values were taken to indicate a positive case.")


def cases_used(cases: Cases | Matrix, subject: Subject, phrase: Phrases) -> str:
    """For the Results."""
    _, count = phrase.gettext, phrase.formats.count
    sizes = {
        "total": count(cases.total),
        "positives": count(cases.positives),
        "share": phrase.formats.percent(cases.positives / cases.total),
        "negatives": count(cases.negatives),
    }
    if subject.positive is None or subject.negative is None:
        return _(
            "The analysis included %(total)s observations: %(positives)s positive (%(share)s) "
            "and %(negatives)s negative.",
            **sizes,
        )
    return _(
        "The analysis included %(total)s observations: %(positives)s (%(share)s) in the class "
        "%(positive)s and %(negatives)s in the class %(negative)s.",
        positive=phrase.quoted(subject.positive),
        negative=phrase.quoted(subject.negative),
        **sizes,
    )


def many_classes(sizes: Mapping[str, int], phrase: Phrases) -> str:
    """For the Results. It names up to MOST_NAMED classes."""
    _, count = phrase.gettext, phrase.formats.count
    sentence = _(
        "The analysis included %(total)s observations in %(classes)s classes.",
        total=count(sum(sizes.values())),
        classes=len(sizes),
    )
    if len(sizes) > MOST_NAMED:
        return sentence
    each = (f"{phrase.quoted(name)} (n\u00a0=\u00a0{count(size)})" for name, size in sizes.items())
    return f"{sentence.removesuffix('.')}: {phrase.listed(each)}."


def cross_tabulation(subject: Subject, phrase: Phrases) -> str:
    if not subject.tests:
        return phrase.gettext(
            "The predicted classes were cross-tabulated against the true classes."
        )
    return phrase.gettext(
        "The results of %(test)s were cross-tabulated against the true classes.",
        test=phrase.listed(map(phrase.quoted, subject.tests)),
    )


def excluded(rows: int, phrase: Phrases) -> Iterator[str]:
    if rows:
        yield phrase.ngettext(
            "Before that, %(count)s record with a missing value was excluded.",
            "Before that, %(count)s records with missing values were excluded.",
            rows,
        )


def sample(cases: Cases, subject: Subject, phrase: Phrases) -> Iterator[str]:
    """The opening of the Results: the cases used and left out."""
    yield cases_used(cases, subject, phrase)
    yield from excluded(cases.dropped, phrase)


def complete_cases(dropped: int, phrase: Phrases) -> Iterator[str]:
    """A caution."""
    if dropped:
        yield phrase.gettext(
            "Records with missing values were excluded, which may bias the results if the values "
            "were not missing completely at random."
        )


def few_cases(cases: Cases | Matrix, phrase: Phrases) -> Iterator[str]:
    """A caution."""
    return small_class(min(cases.positives, cases.negatives), phrase)


def small_class(size: int, phrase: Phrases) -> Iterator[str]:
    if size < FEW_CASES:
        yield phrase.gettext(
            "At least one class had few observations (n = %(count)s), so the estimates are "
            "imprecise.",
            count=size,
        )


def cut_off(threshold: float | None, unit: str, phrase: Phrases, *sweeps: Sweep) -> str:
    """Such as "≥ 0.22 µg/l". The unit is `Subject.unit`."""
    text = phrase.threshold(threshold, *sweeps)
    return f"{text}\u00a0{unit}" if unit and text[-1].isdigit() else text


def area_interval(auc: Estimate, phrase: Phrases) -> str:
    _ = phrase.gettext
    if auc.method == "hanley_mcneil":
        return _(
            "The confidence interval of the AUC was calculated by the method of Hanley and "
            "McNeil (1982)."
        )
    if auc.method == "delong":
        return _(
            "The confidence interval of the AUC was calculated by the method of DeLong et al. "
            "(1988)."
        )
    return _(
        "The confidence interval of the AUC was calculated by the score method of Newcombe "
        "(2006, method 5)."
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


def out_of_bag(phrase: Phrases, *expected: InNewCases | None) -> str:
    counts = sorted({each.replicates for each in expected if each})
    fewest, most = (phrase.formats.count(counts[end]) for end in (0, -1))
    return phrase.gettext(
        "Performance in new cases was estimated by choosing the cut-off again in each of "
        "%(count)s stratified bootstrap samples and applying it to the observations not drawn.",
        count=most if fewest == most else phrase.span(fewest, most),
    )


def in_new_cases(
    expected: InNewCases | None, phrase: Phrases, *, has_prices: bool = False
) -> Iterator[str]:
    if not expected:
        return
    _, formats = phrase.gettext, phrase.formats
    yield _(
        "For a cut-off chosen in this way, the sensitivity expected in new cases was "
        "%(sensitivity)s and the specificity %(specificity)s.",
        sensitivity=formats.percent(expected.sensitivity),
        specificity=formats.percent(expected.specificity),
    )
    if has_prices and expected.cost is not None:
        yield _(
            "The total cost expected in as many new cases was %(cost)s.",
            cost=formats.ratio(expected.cost),
        )


def interval_methods(phrase: Phrases, *named: tuple[str, Estimate]) -> Iterator[str]:
    """Each method once, with all that it was used for."""
    uses: dict[str, list[str]] = {}
    for name, estimate in named:
        if estimate.low is not None:
            uses.setdefault(phrase.method(estimate), []).append(name)
    if uses:
        yield phrase.gettext(
            "Confidence intervals were calculated by these methods: %(methods)s.",
            methods="; ".join(f"{method} ({', '.join(names)})" for method, names in uses.items()),
        )


def zero_cells(ratios: Iterable[Estimate], phrase: Phrases) -> Iterator[str]:
    """After a sentence that names the log method."""
    if any(ratio.method == "score" for ratio in ratios):
        yield phrase.gettext("A ratio of zero or infinity has a score interval instead.")


def likelihood_ratios(tables: Iterable[Measures]) -> list[Estimate]:
    return [ratio for each in tables for ratio in each.likelihood_ratios]


def predictive_values(m: Measures, confidence: float, phrase: Phrases) -> Iterator[str]:
    yield phrase.gettext(
        "At the sample’s prevalence of %(prevalence)s, the positive predictive value was "
        "%(ppv)s and the negative predictive value %(npv)s.",
        prevalence=phrase.measure(m, "prevalence"),
        ppv=phrase.estimate(m.precision, confidence, "percent"),
        npv=phrase.estimate(m.npv, confidence, "percent"),
    )


def prevalence_caution(m: Matrix, phrase: Phrases) -> Iterator[str]:
    yield phrase.gettext(
        "Predictive values depend on prevalence, and hold only for populations in which it is "
        "similar."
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
