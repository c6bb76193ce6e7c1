"""The paragraphs for a manuscript."""

from collections.abc import Iterator

from roccalc.analysis.markers import Marker, MarkersResult
from roccalc.calculators.markers.charts import cut_off
from roccalc.calculators.shared import sentences
from roccalc.report.phrases import Phrases

# Of more markers the paragraph describes the best, and leaves the others to the table.
MOST_DESCRIBED = 4


def methods(r: MarkersResult, phrase: Phrases) -> Iterator[str]:
    _, markers = phrase.gettext, r.markers
    yield from sentences.outcome(r.subject, phrase)
    if _has_gaps(r):
        yield _("Each marker was analysed in all observations for which it was available.")
    yield _(
        "Values are given as median with quartiles and as mean with standard deviation (SD), and "
        "were compared between the classes by the two-sided Mann–Whitney test."
    )
    if len(markers) > 1:
        yield _("P-values were adjusted for multiple comparisons by Holm’s method.")
    yield sentences.roc_analysis(r.subject, phrase)
    yield from _directions(markers, phrase)
    yield from _area_intervals(markers, phrase)
    if r.reference_column and len(markers) > 1:
        yield _(
            "Each AUC was compared with that of %(reference)s by the paired test of DeLong et al. "
            "(1988), in the observations that had both markers.",
            reference=phrase.quoted(r.marker(r.reference_column).title),
        )
    yield from _cut_offs(markers, phrase)
    yield _(
        "Intervals for proportions are Wilson score intervals, and those for likelihood ratios "
        "are by the log method."
    )
    yield from sentences.zero_cells(
        sentences.likelihood_ratios(m.at_threshold for m in markers), phrase
    )


def results(r: MarkersResult, phrase: Phrases) -> Iterator[str]:
    _, best, formats = phrase.gettext, r.marker(r.best), phrase.formats
    yield from sentences.sample(r.cases, r.subject, phrase)
    if _has_gaps(r):
        sizes = [marker.cases.total for marker in r.markers]
        yield _(
            "The number of observations for each marker ranged from %(least)s to %(most)s.",
            least=formats.count(min(sizes)),
            most=formats.count(max(sizes)),
        )
    yield _("%(table)s gives the values in the two classes.", table=phrase.table("groups"))
    if len(r.markers) > 1:
        yield phrase.cite(_above_chance(r, phrase), table="accuracy", figure="forest")
    figures = {
        "marker": phrase.quoted(best.title),
        "auc": phrase.value(best.auc),
        "interval": phrase.bounds(best.auc, r.confidence),
        "p": formats.p_statement(best.p_value),
    }
    area = (
        _("The highest AUC was that of %(marker)s, at %(auc)s (%(interval)s).", **figures)
        if len(r.markers) > 1
        else _("The AUC of %(marker)s was %(auc)s (%(interval)s; %(p)s).", **figures)
    )
    yield phrase.cite(area, figure="roc" if best.name in r.plotted_columns else "")
    yield from sentences.at_cut_off(
        cut_off(best, r, phrase), best.at_threshold, r.confidence, phrase
    )
    yield from sentences.in_new_cases(best.in_new_cases, phrase)
    if len(r.markers) <= MOST_DESCRIBED:
        yield from (_in_short(marker, r, phrase) for marker in r.markers if marker is not best)
    if r.reference_column and len(r.markers) > 1:
        yield phrase.cite(_against_reference(r, phrase), table="reference")
    plots = [phrase.figure(f"dots-{place}") for place, _name in enumerate(r.plotted_columns, 1)]
    yield _(
        "The values are shown with their cut-offs in %(figures)s.",
        figures=phrase.span(plots[0], plots[-1], has_minus=True)
        if plots[2:]
        else phrase.listed(plots),
    )


def cautions(r: MarkersResult, phrase: Phrases) -> Iterator[str]:
    _, markers = phrase.gettext, r.markers
    if any(marker.threshold_source == "youden" for marker in markers):
        yield _(
            "Cut-offs that were chosen in the same data in which they were evaluated are likely "
            "to perform less well in new cases, and need independent validation."
        )
    if len(markers) > 1:
        yield _(
            "The highest of several AUCs tends to be an overestimate. Each marker was assessed "
            "alone; one with a low AUC may still add to the others."
        )
    yield from sentences.prevalence_caution(r.marker(r.best).at_threshold, phrase)
    smallest = min(markers, key=lambda m: min(m.cases.positives, m.cases.negatives))
    yield from sentences.few_cases(smallest.cases, phrase)
    yield from sentences.complete_cases(max(marker.cases.dropped for marker in markers), phrase)


def _in_short(marker: Marker, r: MarkersResult, phrase: Phrases) -> str:
    return phrase.gettext(
        "%(marker)s had an AUC of %(auc)s and, at the cut-off %(cut_off)s, a sensitivity of "
        "%(sensitivity)s and a specificity of %(specificity)s.",
        marker=phrase.quoted(marker.title),
        auc=phrase.estimate(marker.auc, r.confidence),
        cut_off=cut_off(marker, r, phrase),
        sensitivity=phrase.measure(marker.at_threshold, "sensitivity"),
        specificity=phrase.measure(marker.at_threshold, "specificity"),
    )


def _has_gaps(r: MarkersResult) -> bool:
    return any(marker.cases.total < r.cases.total for marker in r.markers)


def _listed(markers: list[Marker], phrase: Phrases) -> str:
    return phrase.listed(phrase.quoted(marker.title) for marker in markers)


def _directions(markers: list[Marker], phrase: Phrases) -> Iterator[str]:
    lower = [marker for marker in markers if marker.direction == "lower"]
    if len(lower) in (0, len(markers)):
        yield from sentences.direction(markers[0].direction, phrase)
    else:
        yield phrase.gettext(
            "Lower values were taken to indicate a positive case for %(names)s, and higher values "
            "otherwise.",
            names=_listed(lower, phrase),
        )


def _area_intervals(markers: list[Marker], phrase: Phrases) -> Iterator[str]:
    by_method = {m.auc.method: m.auc for m in markers if m.auc.low is not None}
    if len(by_method) > 1:
        yield phrase.gettext(
            "The confidence interval of the AUC was calculated by the method of DeLong et al. "
            "(1988), except for %(names)s, where the sample called for the score method of "
            "Newcombe (2006, method 5).",
            names=_listed([m for m in markers if m.auc.method == "newcombe"], phrase),
        )
    elif by_method:
        yield sentences.area_interval(next(iter(by_method.values())), phrase)


def _cut_offs(markers: list[Marker], phrase: Phrases) -> Iterator[str]:
    _, given = phrase.gettext, [m for m in markers if m.threshold_source == "given"]
    if given:
        yield _("The cut-off was given for %(names)s.", names=_listed(given, phrase))
    if len(given) < len(markers):
        yield (
            _("Each other cut-off was the value that maximised Youden’s index.")
            if given
            else _("Each cut-off was the value that maximised Youden’s index.")
        )
    if any(marker.in_new_cases for marker in markers):
        yield sentences.out_of_bag(phrase, *(m.in_new_cases for m in markers))


def _above_chance(r: MarkersResult, phrase: Phrases) -> str:
    _, half = phrase.gettext, phrase.formats.exact(0.5)
    if not r.above_chance:
        return _("After adjustment, no AUC was significantly above %(half)s.", half=half)
    if len(r.above_chance) == len(r.markers):
        return _("After adjustment, every AUC was significantly above %(half)s.", half=half)
    if len(r.above_chance) > sentences.MOST_NAMED:
        return _(
            "After adjustment, the AUC was significantly above %(half)s for %(count)s of "
            "%(total)s markers.",
            half=half,
            count=len(r.above_chance),
            total=len(r.markers),
        )
    return _(
        "After adjustment, the AUC was significantly above %(half)s for %(names)s.",
        half=half,
        names=_listed(list(map(r.marker, r.above_chance)), phrase),
    )


def _against_reference(r: MarkersResult, phrase: Phrases) -> str:
    _, reference = phrase.gettext, phrase.quoted(r.marker(r.reference_column).title)
    sides: dict[bool, list[Marker]] = {True: [], False: []}
    for marker in r.markers:
        if (test := marker.against_reference) and test.p_holm is not None and test.p_holm < r.alpha:
            sides[(test.difference.value or 0) > 0].append(marker)
    named = {"higher": _listed(sides[True], phrase), "lower": _listed(sides[False], phrase)}
    if sides[True] and sides[False]:
        return _(
            "Compared with %(reference)s, the AUC was significantly higher for %(higher)s and "
            "lower for %(lower)s.",
            reference=reference,
            **named,
        )
    if sides[True]:
        return _(
            "Compared with %(reference)s, the AUC was significantly higher for %(higher)s.",
            reference=reference,
            **named,
        )
    if sides[False]:
        return _(
            "Compared with %(reference)s, the AUC was significantly lower for %(lower)s.",
            reference=reference,
            **named,
        )
    return _("No AUC differed significantly from that of %(reference)s.", reference=reference)
