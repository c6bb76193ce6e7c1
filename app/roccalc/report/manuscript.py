"""The three paragraphs of a paper, and the sentences that every calculator's have."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from importlib.metadata import version

from roccalc.analysis.result import Result
from roccalc.analysis.subject import Subject
from roccalc.report import abbreviations
from roccalc.report.phrases import Phrases
from roccalc.report.reading_words import METHOD_REMARKS

VERSION = version("roccalc")


@dataclass(frozen=True)
class Manuscript:
    """`cautions` are for the Discussion, and may be empty. The rest has "Table 1" by its name."""

    methods: str
    results: str
    cautions: str
    tables: dict[str, str]
    figures: dict[str, str]

    def sections(self, phrase: Phrases) -> dict[str, tuple[str, str]]:
        """The heading and the text of each that has any."""
        _ = phrase.gettext
        each = {
            "methods": (_("Methods"), self.methods),
            "results": (_("Results"), self.results),
            "cautions": (_("Cautions for the Discussion"), self.cautions),
        }
        return {name: section for name, section in each.items() if section[1]}


def preparation(result: Result, phrase: Phrases) -> Iterator[str]:
    """What was done to the data on their way in. What holds for both tables is said once."""
    for remark in (each for each in result.reading if each.code in METHOD_REMARKS):
        is_said = replace(remark, is_of_derivation=False) in result.reading and not remark.count
        if not (remark.is_of_derivation and is_said):
            yield phrase.say(remark)


def closing(text: str, confidence: float, phrase: Phrases, *, has_tests: bool) -> Iterator[str]:
    """The end of the Methods. `text` is all that the three paragraphs say."""
    _, formats, interval = phrase.gettext, phrase.formats, abbreviations.CONFIDENCE_INTERVAL
    if abbreviations.is_used(interval, text, phrase) and f"({_(interval)})" not in text:
        sentence = _(
            "Confidence intervals (CI) are two-sided, at the %(level)s level.",
            level=formats.level(confidence),
        )
        text += sentence
        yield sentence
    if has_tests:
        yield _("The significance level was %(alpha)s.", alpha=formats.tick(1 - confidence))
    yield _("Calculations were made with roccalc, version %(version)s.", version=VERSION)
    yield from abbreviations.explain(text, phrase)


def about(title: str, subject: Subject, phrase: Phrases) -> str:
    """A caption that can be read alone: the title, then the marker or test, and the outcome."""
    _, name = phrase.gettext, subject.marker or (len(subject.tests) == 1 and subject.tests[0])
    if not subject.outcome:
        return f"{title}: {name}" if name else title
    outcome = phrase.quoted(subject.outcome)
    if name:
        return _(
            "%(title)s: %(name)s, for the outcome %(outcome)s",
            title=title,
            name=name,
            outcome=outcome,
        )
    return _("%(title)s (outcome: %(outcome)s)", title=title, outcome=subject.outcome)
