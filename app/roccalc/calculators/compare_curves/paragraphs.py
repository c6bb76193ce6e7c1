"""The paragraphs for a manuscript. Of many models or pairs, they leave the rest to the tables."""

from collections.abc import Iterator

from roccalc.analysis.compare_curves import CurvesResult, Pair, Segments
from roccalc.analysis.curves import Curve
from roccalc.calculators.compare_curves import wording
from roccalc.calculators.compare_curves.words import FOREST_TITLES
from roccalc.calculators.shared import sentences
from roccalc.calculators.shared.cost_words import prices
from roccalc.report.phrases import Phrases
from roccalc.stats.subsets import Gap

MOST_TOLD = 3


def methods(r: CurvesResult, phrase: Phrases) -> Iterator[str]:
    _, first = phrase.gettext, r.models[0]
    yield from sentences.outcome(r.subject, phrase)
    yield sentences.roc_analysis(r.subject, phrase)
    yield from _directions(r, phrase)
    yield from _area_methods(r, phrase)
    if first.folds:
        yield _(
            "The AUC was also calculated within each cross-validation fold (k = %(count)s), and "
            "summarised by its mean and standard deviation (SD).",
            count=len(first.folds.each),
        )
    if r.compares_probabilities:
        yield _(
            "As predicted probabilities, the scores were assessed by the Brier score, the log loss "
            "and a calibration plot of up to ten groups of about equal size."
        )
    yield from _cut_off_methods(r, phrase)


def results(r: CurvesResult, phrase: Phrases) -> Iterator[str]:
    yield from sentences.sample(r.cases, r.subject, phrase)
    yield from _areas(r, phrase)
    if r.is_paired:
        yield from _tests(r, phrase)
    yield from _folds(r, phrase)
    if r.compares_probabilities:
        yield from _probabilities(r, phrase)
    yield from _cut_offs(r, phrase)
    if r.has_groups and r.segments:
        yield from _groups(r, r.segments, phrase)


def cautions(r: CurvesResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    if r.threshold_source != "given" or r.costs:
        yield _(
            "Cut-offs were chosen in the same data in which they were evaluated, so their "
            "performance is likely to be optimistic and needs independent validation."
        )
    if r.costs and len(r.models) > 1:
        yield _("Differences in cost were not tested, and hold for the stated costs only.")
    if r.models[0].folds:
        yield _(
            "The intervals and tests treat the cross-validated predictions as fixed, and so leave "
            "out the variation that comes from training."
        )
    if r.has_groups and r.segments:
        yield _(
            "A gap whose interval includes 0 does not show that the groups are treated alike; the "
            "upper bound says how large it may be."
        )
        smallest = min(r.segments[0].curves, key=_smaller_class)
        if _smaller_class(smallest) < sentences.FEW_CASES:
            yield _(
                "In the group %(name)s, the smaller class had few observations (n = %(count)s).",
                name=phrase.quoted(smallest.name),
                count=_smaller_class(smallest),
            )
    else:
        yield from sentences.few_cases(r.cases, phrase)
    yield _(
        "Predictive values depend on prevalence, and hold only for populations in which it is "
        "similar."
    )
    yield from sentences.complete_cases(r.cases.dropped, phrase)


def _smaller_class(curve: Curve) -> int:
    return min(curve.positives, curve.cases - curve.positives)


def _directions(r: CurvesResult, phrase: Phrases) -> Iterator[str]:
    lower = [model.name for model in r.models if model.direction == "lower"]
    if 0 < len(lower) < len(r.models):
        yield phrase.gettext(
            "Lower values were taken to indicate a positive case for %(names)s, and higher values "
            "otherwise.",
            names=phrase.listed(map(phrase.quoted, lower)),
        )
    else:
        yield from sentences.direction(r.models[0].direction, phrase)


def _area_methods(r: CurvesResult, phrase: Phrases) -> Iterator[str]:
    _, segments = phrase.gettext, r.segments or []
    curves = [*r.models, *(group for each in segments for group in each.curves)]
    areas = [curve.auc for curve in curves if curve.auc.low is not None]
    if len({auc.method for auc in areas}) > 1:
        yield _(
            "Confidence intervals of the AUC were calculated by the method of DeLong et al. "
            "(1988), or by that of Newcombe (2006, method 5) where a class was small or the AUC "
            "near 1."
        )
    elif areas:
        yield sentences.area_interval(areas[0], phrase)
    if r.is_paired:
        yield _(
            "Each AUC was compared with %(half)s by the two-sided Mann–Whitney test.",
            half=phrase.formats.exact(0.5),
        )
    if len(r.models) > 1:
        yield _("The scores’ AUCs were compared by the paired test of DeLong et al. (1988).")
    group_pairs = len(segments[0].pairs) if segments else 0
    if group_pairs == 1 or (group_pairs and r.pooled):
        yield _(
            "The groups’ AUCs were compared by Welch’s t-test on the variances of DeLong et al. "
            "(1988)."
        )
    elif group_pairs:
        yield _(
            "The groups’ AUCs were compared by a chi-square test on the variances of DeLong et "
            "al. (1988)."
        )
    if len(r.pairs) > 1:
        yield _(
            "The p-values of the pairs were adjusted by Holm’s method, and a chi-square test "
            "assessed whether all AUCs were equal."
        )


def _cut_off_methods(r: CurvesResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    if r.costs:
        yield prices(r.costs, phrase)
    yield wording.choice_of_cut_offs(r, phrase)
    if r.costs and r.threshold_source == "given":
        yield _("For comparison, the cut-off with the lowest total cost was also determined.")
    if any(expected := [(model.cheapest or model).in_new_cases for model in r.models]):
        yield sentences.out_of_bag(phrase, *expected)
    yield _("Intervals for proportions are Wilson score intervals.")
    if r.has_groups:
        yield _(
            "The groups defined by %(column)s were all judged at the cut-off for the whole sample.",
            column=phrase.quoted(r.group_name or ""),
        )
        yield wording.gap_interval(phrase)


def _told(r: CurvesResult, measure: str) -> list[Curve]:
    """All of a few models, and of many the best."""
    return r.models if len(r.models) <= MOST_TOLD else [r.best(measure)]


def _each(values: dict[str, str], phrase: Phrases) -> str:
    return phrase.listed(
        phrase.gettext("%(value)s for %(name)s", value=value, name=phrase.quoted(name))
        for name, value in values.items()
    )


def _areas(r: CurvesResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    each = _each({c.name: phrase.estimate(c.auc, r.confidence) for c in _told(r, "auc")}, phrase)
    if len(r.models) <= MOST_TOLD:
        sentence = _("The AUC was %(each)s.", each=each)
    else:
        sentence = _("The highest AUC was %(each)s.", each=each)
    yield phrase.cite(sentence, table="curves", figure="roc") if r.is_paired else sentence


def _tests(r: CurvesResult, phrase: Phrases) -> Iterator[str]:
    _, pairs = phrase.gettext, r.pairs
    if len(pairs) == 1:
        yield _difference(pairs[0], r, phrase)
    if len(pairs) < 2:
        return
    if r.overall and r.overall.p_value is not None:
        p = phrase.formats.p_statement(r.overall.p_value)
        yield _("The overall test of equal AUCs gave %(p)s.", p=p)
    differing = (
        _(
            "After adjustment, the difference was significant for %(count)s of the %(total)s "
            "pairs.",
            count=r.differing_pairs,
            total=len(pairs),
        )
        if r.differing_pairs
        else _("After adjustment, no pair differed significantly.")
    )
    yield phrase.cite(differing, table="pairs")
    if r.differing_pairs <= MOST_TOLD:
        significant = (p for p in pairs if p.p_holm is not None and p.p_holm < r.alpha)
        yield from (_difference(pair, r, phrase) for pair in significant)


def _difference(pair: Pair, r: CurvesResult, phrase: Phrases) -> str:
    _, tests = phrase.gettext, [phrase.bounds(pair.difference, r.confidence)]
    if pair.p_holm is not None:
        p = phrase.formats.p_statement(pair.p_holm)
        tests.append(_("adjusted %(p)s", p=p) if len(r.pairs) > 1 else p)
    return _(
        "The difference in AUC, %(first)s minus %(second)s, was %(difference)s (%(tests)s).",
        first=phrase.quoted(pair.first),
        second=phrase.quoted(pair.second),
        difference=phrase.value(pair.difference),
        tests="; ".join(tests),
    )


def _folds(r: CurvesResult, phrase: Phrases) -> Iterator[str]:
    _, fixed = phrase.gettext, phrase.formats.fixed
    means = {
        c.name: f"{fixed(c.folds.mean)} ({_('SD')} {fixed(c.folds.sd)})"
        for c in _told(r, "auc")
        if c.folds and c.folds.mean is not None and c.folds.sd is not None
    }
    if means:
        sentence = _("Over the folds, the mean AUC was %(each)s.", each=_each(means, phrase))
        yield phrase.cite(sentence, table="folds")
    yield from (phrase.say(each) for each in r.notices if each.code == "fold_with_one_class")


def _probabilities(r: CurvesResult, phrase: Phrases) -> Iterator[str]:
    _, told = phrase.gettext, _told(r, "auc")
    each = {c.name: phrase.formats.fixed(c.average_precision) for c in told}
    sentence = _("The average precision was %(each)s.", each=_each(each, phrase))
    yield phrase.cite(sentence, figure="precision-recall")
    each = {
        c.name: phrase.estimate(c.brier_interval, r.confidence) for c in told if c.brier_interval
    }
    sentence = _("The Brier score was %(each)s.", each=_each(each, phrase))
    yield phrase.cite(sentence, table="probabilities", figure="reliability")


def _cut_offs(r: CurvesResult, phrase: Phrases) -> Iterator[str]:
    _, formats, is_given = phrase.gettext, phrase.formats, r.threshold_source == "given"
    told = _told(r, "lowest_cost" if r.costs else "auc")
    if r.costs:
        costs = {c.name: formats.amount(c.lowest_cost or 0) for c in told}
        sentence = _("The lowest total cost was %(each)s.", each=_each(costs, phrase))
        yield phrase.cite(sentence, table="cheapest")
    for model in told:
        cheapest = None if is_given else model.cheapest
        at, m = cheapest or model, cheapest or model.at_threshold
        yield _(
            "At the cut-off %(threshold)s, %(name)s had a sensitivity of %(sensitivity)s and a "
            "specificity of %(specificity)s.",
            threshold=wording.cut_off(model, at, r, phrase),
            name=phrase.quoted(model.name),
            sensitivity=phrase.estimate(m.sensitivity, r.confidence, "percent"),
            specificity=phrase.estimate(m.specificity, r.confidence, "percent"),
        )
        if is_given and model.cost is not None:
            yield _("The total cost at this cut-off was %(cost)s.", cost=formats.amount(model.cost))
        yield from sentences.in_new_cases(at.in_new_cases, phrase, has_prices=True)


def _groups(r: CurvesResult, segments: list[Segments], phrase: Phrases) -> Iterator[str]:
    _, formats, groups = phrase.gettext, phrase.formats, segments[0].groups
    yield _(
        "The groups had between %(fewest)s and %(most)s observations (%(where)s).",
        where=", ".join(
            [phrase.table("segments"), *(phrase.figure(f"forest-{key}") for key in FOREST_TITLES)]
        ),
        fewest=formats.count(min(group.cases for group in groups)),
        most=formats.count(max(group.cases for group in groups)),
    )
    yield from (phrase.say(each) for each in r.notices if each.code == "group_with_one_class")
    told = [model.name for model in _told(r, "lowest_cost" if r.costs else "auc")]
    for each in (each for each in segments if each.pooled.name in told):
        gaps = _(
            "For %(name)s, the widest gap between groups was %(sensitivity)s in sensitivity and "
            "%(specificity)s in specificity.",
            name=phrase.quoted(each.pooled.name),
            sensitivity=_gap(each.gaps.sensitivity, r.confidence, phrase),
            specificity=_gap(each.gaps.specificity, r.confidence, phrase),
        )
        yield phrase.cite(gaps, table="gaps") if each.pooled.name == told[0] else gaps
        if not r.pooled and each.overall and each.overall.p_value is not None:
            p = formats.p_statement(each.overall.p_value)
            yield _("The test of equal AUCs in all groups gave %(p)s.", p=p)
    if r.pooled:
        if len(r.curves) <= MOST_TOLD:
            areas = _each({c.name: phrase.estimate(c.auc, r.confidence) for c in r.curves}, phrase)
            yield phrase.cite(_("The AUC was %(each)s.", each=areas), figure="roc")
        yield from _tests(r, phrase)


def _gap(gap: Gap, confidence: float, phrase: Phrases) -> str:
    text = phrase.estimate(gap, confidence, "points")
    if not gap.value:
        return text
    lowest = phrase.gettext("lowest in %(name)s", name=phrase.quoted(gap.lowest or ""))
    return f"{text.removesuffix(')')}; {lowest})"
