"""The paragraphs for a manuscript."""

from collections.abc import Iterator

from roccalc.analysis.kendall_tau import KendallResult
from roccalc.calculators.kendall_tau.words import TESTS
from roccalc.calculators.shared import sentences
from roccalc.report.phrases import Phrases


def methods(r: KendallResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield _(
        "The association between the two variables was measured by Kendall’s tau-b in "
        "%(total)s observations.",
        total=phrase.formats.count(r.cases),
    )


def results(r: KendallResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield from sentences.excluded(r.dropped, phrase)
    if r.p_value is None:
        yield _("Tau-b was undefined, as one variable was constant.")
    else:
        yield from sentences.interval_methods(phrase, (_("Kendall’s tau-b"), r.tau_b))
        yield _(
            "Tau-b was %(tau)s (%(p)s; %(test)s).",
            tau=phrase.value(r.tau_b),
            p=phrase.bounds(r.tau_b, r.confidence) + "; " + phrase.formats.p_statement(r.p_value),
            test=_(TESTS[r.p_method]),
        )
