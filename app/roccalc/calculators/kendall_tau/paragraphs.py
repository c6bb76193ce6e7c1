"""The paragraphs for a manuscript."""

from collections.abc import Iterator

from roccalc.analysis.kendall_tau import KendallResult
from roccalc.calculators.shared import sentences
from roccalc.report.phrases import Phrases


def methods(r: KendallResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield _(
        "The association between %(x)s and %(y)s was measured by Kendall’s rank correlation "
        "coefficient tau-b, which allows for ties, and by Somers’ D of the second variable given "
        "the first.",
        **names(r, phrase),
    )
    if r.p_value is None:
        return
    yield from sentences.interval_methods(
        phrase, (_("Kendall’s tau-b"), r.tau_b), (_("Somers’ D"), r.somers_d)
    )
    if r.p_method == "exact":
        yield _("The hypothesis of no association was tested by the exact two-sided test.")
    else:
        yield _(
            "The hypothesis of no association was tested by a two-sided test with the normal "
            "approximation."
        )


def results(r: KendallResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    included = _(
        "The analysis included %(total)s observations.", total=phrase.formats.count(r.cases)
    )
    yield phrase.cite(included, figure="scatter")
    yield from sentences.excluded(r.dropped, phrase)
    if r.p_value is None:
        yield phrase.cite(_("Tau-b was undefined, as one variable was constant."), table="measures")
        return
    tau = _(
        "Kendall’s tau-b between %(x)s and %(y)s was %(tau)s (%(interval)s; %(p)s), and Somers’ D "
        "was %(somers)s.",
        **names(r, phrase),
        tau=phrase.value(r.tau_b),
        interval=phrase.bounds(r.tau_b, r.confidence),
        p=phrase.formats.p_statement(r.p_value),
        somers=phrase.estimate(r.somers_d, r.confidence),
    )
    yield phrase.cite(tau, table="measures")


def cautions(r: KendallResult, phrase: Phrases) -> Iterator[str]:
    yield phrase.gettext(
        "Kendall’s tau-b detects only monotonic association, and shows neither agreement nor "
        "causation."
    )
    yield from sentences.complete_cases(r.dropped, phrase)


def names(r: KendallResult, phrase: Phrases) -> dict[str, str]:
    """A list goes by its letter."""
    named = {"x": r.x.name, "y": r.y.name}
    return {key: key if name == key else phrase.quoted(name) for key, name in named.items()}
