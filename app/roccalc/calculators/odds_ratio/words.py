"""The names and messages that only this calculator has."""

from roccalc.report.languages import N_
from roccalc.report.words import Words

WORDS = Words(
    fields={
        "exposed_events": N_("Exposed, with the event"),
        "exposed_non_events": N_("Exposed, without the event"),
        "control_events": N_("Unexposed, with the event"),
        "control_non_events": N_("Unexposed, without the event"),
        "event": N_("The event is"),
    },
    messages={
        "empty.group": N_("This group has no one in it. Enter at least one person."),
    },
    reasons={
        "no_events": N_("neither group has an event"),
        "all_events": N_("everyone has the event"),
        "includes_no_effect": N_("no interval, as the data allow both benefit and harm"),
    },
)
