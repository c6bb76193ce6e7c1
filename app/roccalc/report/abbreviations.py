"""The abbreviations of paragraphs and tables. Whichever a text leaves unexplained is listed."""

import re
from collections.abc import Iterator

from roccalc.report.languages import N_
from roccalc.report.phrases import Phrases

_QUOTED = re.compile("“[^“”„]*”|„[^“”„]*“")

CONFIDENCE_INTERVAL = N_("CI")
ABBREVIATIONS = {
    N_("AUC"): N_("area under the curve"),
    N_("CAP"): N_("cumulative accuracy profile"),
    CONFIDENCE_INTERVAL: N_("confidence interval"),
    N_("IQR"): N_("interquartile range"),
    N_("KS"): N_("Kolmogorov–Smirnov"),
    N_("LR+"): N_("positive likelihood ratio"),
    N_("LR−"): N_("negative likelihood ratio"),
    N_("MCC"): N_("Matthews correlation coefficient"),
    N_("NPV"): N_("negative predictive value"),
    N_("OR"): N_("odds ratio"),
    N_("PPV"): N_("positive predictive value"),
    N_("ROC"): N_("receiver operating characteristic"),
    N_("SD"): N_("standard deviation"),
}


def is_used(abbreviation: str, text: str, phrase: Phrases) -> bool:
    """Not within a name of the visitor's, where the same letters may mean something else."""
    short = phrase.gettext(abbreviation)
    if short not in text:
        return False
    return bool(re.search(rf"(?<!\w){re.escape(short)}(?!\w)", _QUOTED.sub("", text)))


def explain(text: str, phrase: Phrases) -> Iterator[str]:
    """A sentence for those that `text` uses without spelling them out, as in "curve (AUC)"."""
    _ = phrase.gettext
    entries = sorted(
        f"{_(short)}, {_(words)}"
        for short, words in ABBREVIATIONS.items()
        if is_used(short, text, phrase) and not _is_spelled_out(_(short), _(words), text)
    )
    if entries:
        yield _("Abbreviations: %(list)s.", list="; ".join(entries))


def _is_spelled_out(short: str, words: str, text: str) -> bool:
    """The heading "Mean (SD)" spells nothing out. The last word may be inflected."""
    stem = words.split()[-1][:-2].casefold()
    return bool(re.search(rf"\({re.escape(short)}[),]", text)) and stem in text.casefold()
