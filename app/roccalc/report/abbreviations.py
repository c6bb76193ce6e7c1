"""The abbreviations of paragraphs and tables. Whichever a text leaves unexplained is listed."""

import re
from collections.abc import Iterator
from functools import cache

from roccalc.report.languages import N_, Language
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
    return abbreviation in _used_in(text, phrase.language)


def explain(text: str, phrase: Phrases) -> Iterator[str]:
    """A sentence for those that `text` uses without spelling them out, as in "curve (AUC)"."""
    _ = phrase.gettext
    used = [(_(each), _(ABBREVIATIONS[each])) for each in _used_in(text, phrase.language)]
    entries = sorted(
        f"{short}, {words}" for short, words in used if not _is_spelled_out(short, words, text)
    )
    if entries:
        yield _("Abbreviations: %(list)s.", list="; ".join(entries))


def _used_in(text: str, language: Language) -> list[str]:
    """Not within a name of the visitor's, where the same letters may mean something else."""
    own = _QUOTED.sub("", text)
    return [each for each, short, word in _searches(language) if short in own and word.search(own)]


@cache
def _searches(language: Language) -> list[tuple[str, str, re.Pattern[str]]]:
    """A pattern that began by looking behind would be tried at every letter."""
    shorts = {each: re.escape(language.gettext(each)) for each in ABBREVIATIONS}
    return [
        (each, language.gettext(each), re.compile(rf"{short}(?<!\w{short})(?!\w)"))
        for each, short in shorts.items()
    ]


def _is_spelled_out(short: str, words: str, text: str) -> bool:
    """The heading "Mean (SD)" spells nothing out. The last word may be inflected."""
    stem = words.split()[-1][:-2].casefold()
    return (f"({short})" in text or f"({short}," in text) and stem in text.casefold()
