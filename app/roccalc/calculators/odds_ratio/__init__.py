"""Odds ratio, relative risk, risk difference and the number needed, from two groups."""

from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from roccalc import effort, limits
from roccalc.analysis import odds_ratio
from roccalc.analysis.odds_ratio import Group, OddsResult
from roccalc.calculators.odds_ratio.report import DESCRIPTION
from roccalc.calculators.odds_ratio.words import WORDS
from roccalc.calculators.shared.fields import AS_COUNT, Confidence, Trait
from roccalc.calculators.shared.options import Options
from roccalc.calculators.shared.record import Calculator, Study
from roccalc.report.languages import N_

Count = Annotated[int, Field(le=limits.EXACT_TEST_COUNT), AS_COUNT, Trait.TYPED_DATA]


class OddsOptions(Options):
    exposed_events: Count = Field(description="The exposed or treated who have the event.")
    exposed_non_events: Count = Field(description="The exposed or treated who do not.")
    control_events: Count = Field(description="The unexposed who have the event.")
    control_non_events: Count = Field(description="The unexposed who do not.")
    event: Literal["bad", "good"] = Field("bad", description="Decides between treat and harm.")
    confidence: Confidence = 0.95


def _analyse(study: Study[OddsOptions]) -> OddsResult:
    options = study.options
    events = options.exposed_events + options.control_events
    non_events = options.exposed_non_events + options.control_non_events
    effort.expect("exact_test", min(events, non_events) ** 0.5)
    return odds_ratio.analyse(
        Group.of(options.exposed_events, options.exposed_non_events),
        Group.of(options.control_events, options.control_non_events),
        is_event_good=options.event == "good",
        confidence=options.confidence,
    )


CALCULATOR = Calculator(
    id="odds-ratio",
    title=N_("Odds ratio calculator"),
    summary=N_(
        "Enter the events in two groups to get the odds ratio, relative risk, risk difference, "
        "number needed to treat and Fisher’s test."
    ),
    starts_from="counts",
    article_date=date(2027, 1, 2),
    options=OddsOptions,
    analyse=_analyse,
    description=DESCRIPTION,
    words=WORDS,
    example={
        "exposed_events": "15",
        "exposed_non_events": "85",
        "control_events": "30",
        "control_non_events": "70",
    },
    related=("confusion-matrix", "mcc", "kendall-tau", "roc-auc"),
)
