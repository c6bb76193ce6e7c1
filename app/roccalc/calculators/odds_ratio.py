"""Odds ratio, relative risk, risk difference and the number needed, from two groups."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated, Literal

import polars as pl
from pydantic import Field

from roccalc import limits
from roccalc.calculators.fields import AS_COUNT, Confidence
from roccalc.calculators.inputs import Inputs
from roccalc.calculators.record import Calculator, View
from roccalc.calculators.results import Result
from roccalc.calculators.settled import spell_options
from roccalc.errors import Problem, Refusal
from roccalc.report import count_views, tables
from roccalc.report.charts import Chart
from roccalc.report.languages import N_, Language
from roccalc.report.terms import GROUP_MEASURES, Phrases
from roccalc.stats.estimate import Estimate
from roccalc.stats.two_groups import Comparison, compare

Count = Annotated[int, Field(le=limits.EXACT_TEST_COUNT), AS_COUNT]


class OddsInputs(Inputs):
    exposed_events: Count
    exposed_non_events: Count
    control_events: Count
    control_non_events: Count
    event: Literal["bad", "good"] = Field("bad", description="Decides between treat and harm.")
    confidence: Confidence = 0.95


@dataclass(frozen=True)
class Group:
    events: int
    non_events: int
    size: int


@dataclass(frozen=True, kw_only=True)
class OddsResult(Result, Comparison):
    exposed: Group
    control: Group
    confidence: float


def compute(inputs: OddsInputs) -> OddsResult:
    exposed, control = (
        Group(events, others, events + others)
        for events, others in (
            (inputs.exposed_events, inputs.exposed_non_events),
            (inputs.control_events, inputs.control_non_events),
        )
    )
    groups = {"exposed_events": exposed, "control_events": control}
    if empty := [field for field, group in groups.items() if not group.size]:
        raise Refusal(*(Problem("empty", variant="group", field=field) for field in empty))
    comparison = compare(
        **inputs.model_dump(exclude={"event"}), is_event_good=inputs.event == "good"
    )
    return OddsResult(
        **vars(comparison),
        exposed=exposed,
        control=control,
        confidence=inputs.confidence,
        notices=[],
    )


def _headline(result: OddsResult, language: Language) -> tuple[str, str, str]:
    return Phrases(language).headline(
        language.gettext("Odds ratio"), result.odds_ratio, result.confidence
    )


def _chart(result: OddsResult, language: Language) -> Chart:
    _ = language.gettext
    ratios = {_("Odds ratio"): result.odds_ratio, _("Relative risk"): result.relative_risk}
    return count_views.ratios_chart(ratios, result.confidence, language)


def _table(result: OddsResult, language: Language) -> pl.DataFrame:
    _ = language.gettext
    rows = [(_(name), getattr(result, key)) for key, name in GROUP_MEASURES.items()]
    rows.append((Phrases(language).number_needed(result.number_needed.kind), result.number_needed))
    rows.append((f"p ({_('Fisher’s exact test')})", Estimate(result.fisher_p)))
    return tables.estimates_table(rows, result.confidence, language)


CALCULATOR = Calculator(
    id="odds-ratio",
    title=N_("Odds ratio calculator"),
    summary=N_(
        "Enter the events in two groups to get the odds ratio, relative risk, risk difference, "
        "number needed to treat and Fisher’s test."
    ),
    starts_from="counts",
    article_date=date(2027, 1, 2),
    inputs=OddsInputs,
    result=OddsResult,
    compute=compute,
    example={
        "exposed_events": "15",
        "exposed_non_events": "85",
        "control_events": "30",
        "control_non_events": "70",
    },
    settle=lambda inputs, result: spell_options(**inputs.model_dump()),
    headline=_headline,
    charts={"intervals": View(N_("Interval plot"), _chart)},
    tables={"measures": View(N_("All measures"), _table)},
    related=("confusion-matrix", "mcc", "kendall-tau", "roc-auc"),
)
