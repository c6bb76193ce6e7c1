"""The paragraphs for a manuscript."""

from collections.abc import Iterator

from roccalc.analysis.roc_auc import RocResult
from roccalc.calculators.shared import sentences
from roccalc.report.phrases import Phrases


def methods(r: RocResult, phrase: Phrases) -> Iterator[str]:
    _, formats = phrase.gettext, phrase.formats
    yield from sentences.outcome(r.subject, phrase)
    yield sentences.roc_analysis(r.subject, phrase)
    yield from sentences.direction(r.cases.direction, phrase)
    if r.auc.low is not None:
        yield sentences.area_interval(r.auc, phrase)
    if r.p_method == "exact":
        yield _(
            "The AUC was compared with %(half)s by the exact two-sided Mann–Whitney test.",
            half=formats.exact(0.5),
        )
    else:
        yield _(
            "The AUC was compared with %(half)s by the two-sided Mann–Whitney test "
            "(normal approximation with tie and continuity corrections).",
            half=formats.exact(0.5),
        )
    if r.partial_auc:
        yield _("The partial AUC was standardised by the method of McClish (1989).")
    if r.bootstrap:
        yield _(
            "A percentile bootstrap interval was also calculated, from %(count)s stratified "
            "replicates.",
            count=formats.count(r.bootstrap.replicates),
        )
    if r.is_reported_best:
        yield _("The cut-off was the value that maximised Youden’s index.")
        if r.in_new_cases:
            yield sentences.out_of_bag(phrase, r.in_new_cases)
    yield _(
        "Wilson score intervals were used for proportions, and the log method for likelihood "
        "ratios."
    )
    yield from sentences.zero_cells(r.reported.likelihood_ratios, phrase)


def results(r: RocResult, phrase: Phrases) -> Iterator[str]:
    _, formats = phrase.gettext, phrase.formats
    yield phrase.cite(sentences.cases_used(r.cases, r.subject, phrase), figure="distributions")
    yield from sentences.excluded(r.cases.dropped, phrase)
    yield phrase.cite(_area(r, phrase), table="summary", figure="roc")
    if r.bootstrap:
        yield _(
            "The bootstrap interval was %(interval)s.", interval=phrase.interval(r.bootstrap.auc)
        )
    if part := r.partial_auc:
        yield _(
            "The partial AUC for false positive rates up to %(rate)s was %(raw)s "
            "(%(standardised)s after McClish’s standardisation).",
            rate=formats.level(part.max_fpr),
            raw=formats.fixed(part.raw),
            standardised=formats.fixed(part.mcclish),
        )
    cut_off = sentences.cut_off(r.reported.threshold, r.subject.unit(), phrase, r.sweep)
    rates, *predictive_values = sentences.at_cut_off(cut_off, r.reported, r.confidence, phrase)
    yield phrase.cite(rates, table="matrix")
    yield from predictive_values
    if r.is_reported_best:
        yield from sentences.in_new_cases(r.in_new_cases, phrase)


def cautions(r: RocResult, phrase: Phrases) -> Iterator[str]:
    if r.is_reported_best:
        yield phrase.gettext(
            "The cut-off was chosen in the same data in which it was evaluated, so its "
            "performance is likely to be optimistic and needs independent validation."
        )
    yield from sentences.prevalence_caution(r.reported, phrase)
    yield from sentences.few_cases(r.cases, phrase)
    yield from sentences.complete_cases(r.cases.dropped, phrase)


def _area(r: RocResult, phrase: Phrases) -> str:
    figures = {
        "auc": phrase.value(r.auc),
        "interval": phrase.bounds(r.auc, r.confidence),
        "p": phrase.formats.p_statement(r.p_value),
    }
    if marker := r.subject.marker:
        return phrase.gettext(
            "The AUC of %(marker)s was %(auc)s (%(interval)s; %(p)s).",
            marker=phrase.quoted(marker),
            **figures,
        )
    return phrase.gettext("The AUC was %(auc)s (%(interval)s; %(p)s).", **figures)
