"""Odds ratio, relative risk, risk difference and the number needed, from two groups."""

from dataclasses import dataclass

from roccalc.analysis.result import Result
from roccalc.errors import Problem, Refusal
from roccalc.stats.estimate import Estimate
from roccalc.stats.two_groups import NumberNeeded, compare


@dataclass(frozen=True)
class Group:
    events: int
    non_events: int
    size: int

    @classmethod
    def of(cls, events: int, non_events: int) -> "Group":
        return cls(events, non_events, events + non_events)


@dataclass(frozen=True, kw_only=True)
class OddsResult(Result):
    """Each figure is of the exposed against the unexposed, who are `control` here."""

    exposed: Group
    control: Group
    confidence: float
    exposed_risk: Estimate
    control_risk: Estimate
    odds_ratio: Estimate
    relative_risk: Estimate
    risk_difference: Estimate
    number_needed: NumberNeeded
    fisher_p: float


def analyse(
    exposed: Group, unexposed: Group, *, is_event_good: bool, confidence: float
) -> OddsResult:
    groups = {"exposed_events": exposed, "control_events": unexposed}
    if empty := [field for field, group in groups.items() if not group.size]:
        raise Refusal(*(Problem("empty", variant="group", field=field) for field in empty))
    comparison = compare(
        exposed_events=exposed.events,
        exposed_non_events=exposed.non_events,
        control_events=unexposed.events,
        control_non_events=unexposed.non_events,
        is_event_good=is_event_good,
        confidence=confidence,
    )
    return OddsResult(
        exposed=exposed,
        control=unexposed,
        confidence=confidence,
        exposed_risk=comparison.exposed_risk,
        control_risk=comparison.control_risk,
        odds_ratio=comparison.odds_ratio,
        relative_risk=comparison.relative_risk,
        risk_difference=comparison.risk_difference,
        number_needed=comparison.number_needed,
        fisher_p=comparison.fisher_p,
        notices=[],
    )
