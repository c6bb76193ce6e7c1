"""One calculator's form, as another's: the same columns, classes and directions."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from roccalc.calculators import phrases, takers_of
from roccalc.calculators.shared.fields import Trait
from roccalc.calculators.shared.intake import Intake
from roccalc.calculators.shared.options import validate
from roccalc.calculators.shared.record import AnyCalculator, AnyStudy, Study
from roccalc.calculators.shared.report_options import ReportOptions, keys_of, report_of
from roccalc.data.dataset import UNNAMED_SCORE
from roccalc.data.roles import DIRECTED, SCORE, SCORES, Role, of_kind
from roccalc.data.slots import DERIVATION, MAIN
from roccalc.errors import Refusal
from roccalc.web.form import linked, report_choices
from roccalc.web.form.state import Form


def to(calculator: AnyCalculator, sender: Form, counts: list[tuple[str, str]]) -> Form:
    """What the new one has no field for is set aside. `counts` stand in for the sender's data."""
    if counts or calculator not in takers_of(sender.calculator):
        return _with_counts(calculator, sender, counts)
    memory, fields = sender.memory, calculator.inputs.model_fields
    [given], [wanted] = (of_kind(c.roles, *DIRECTED) for c in (sender.calculator, calculator))
    in_use = _score_columns(sender, given) if given.is_many != wanted.is_many else []
    if sender.is_example:
        memory.example = memory.example or sender.calculator.id
    values = memory.set_aside | sender.values
    kept = [*fields, DERIVATION.table_field]
    memory.set_aside = {name: value for name, value in values.items() if name not in kept and value}
    form = Form(
        calculator,
        sender.language,
        {name: value for name, value in values.items() if name in kept},
        memory,
        sender.source,
        sender.attachments,
        sender.unavailable,
        dropped=sender.dropped,
    )
    memory.calculator = calculator.id
    if given.is_many != wanted.is_many:
        (_to_many_scores if wanted.is_many else _to_one_score)(form, sender, in_use)
    return form


def with_data_made_by(sender: Form, calculator: AnyCalculator) -> Form:
    """Where the sender no longer has a result, its refusal stands in for the data."""
    try:
        values = sender.values_in_use()
        study = linked.with_inherited_remarks(Intake(sender.calculator).read(values), sender)
        data = sender.calculator.passes_on[calculator.id](study, _named_result(sender, study))
    except Refusal as refusal:
        problem = replace(
            refusal.problems[0], field=MAIN.table_field, is_question=False, answers=()
        )
        form = Form(calculator, sender.language, unavailable={MAIN.table_field: problem})
    else:
        options = calculator.options(confidence=study.options.confidence)
        form = linked.form_of(calculator, Study(options, {MAIN: data}), sender.language)
    form.memory.calculator, form.memory.links = calculator.id, sender.memory.links
    form.memory.report = report_choices.for_any_data(sender.memory)
    return form


def _named_result(sender: Form, study: AnyStudy) -> Any:
    """With the names that the visitor gave for the report, unless those are at fault."""
    calculator, result = sender.calculator, sender.calculator.run(study)
    values = report_choices.values(sender.memory, keys_of(calculator, study, result))
    with suppress(Refusal):
        options = validate(ReportOptions, values)
        return report_of(calculator, study, result, options, phrases(sender.language)).result
    return result


def with_table_of(sender: Form, calculator: AnyCalculator) -> Form:
    """For a table that came to the wrong calculator. Its columns are chosen afresh."""
    kept = (MAIN.table_field, "sheet", "hidden_rows")
    values = {name: value for name, value in sender.values.items() if name in kept}
    memory = sender.memory.of_links_only()
    memory.calculator = calculator.id
    return replace(sender, calculator=calculator, values=values, memory=memory, dropped=[])


def _with_counts(calculator: AnyCalculator, sender: Form, counts: list[tuple[str, str]]) -> Form:
    typed = calculator.inputs.fields_with(Trait.TYPED_DATA)
    shared = calculator.options.model_fields.keys() - typed
    values = {name: sender.text(name) for name in shared}
    values |= {name: value for name, value in counts if name in typed}
    memory = sender.memory.of_links_only()
    memory.calculator = calculator.id
    return Form(calculator, sender.language, values, memory)


def _score_columns(form: Form, role: Role) -> list[str]:
    """Those that the form would use as it stands, whether or not it gives a result."""
    intake = Intake(form.calculator)
    with suppress(Refusal):
        values = form.values_in_use()
        return [
            column.name or UNNAMED_SCORE for column in intake.read(values).data.all_numbers(role)
        ]
    if selection := intake.selections.get(MAIN):
        return [] if selection.problem else selection.chosen.get(role, [UNNAMED_SCORE])
    return [UNNAMED_SCORE] if form.source == "lists" else []


def _to_many_scores(form: Form, sender: Form, in_use: list[str]) -> None:
    earlier = form.values.get(SCORES.column_field, [])
    lower = [name for name in form.memory.lower_columns if name not in in_use]
    if not set(in_use) <= set(earlier) or not earlier:
        form.values[SCORES.column_field] = in_use if sender.memory.columns else []
    # A calculator without directions keeps them for the way back.
    has_field = "lower_columns" in form.calculator.inputs.model_fields
    home = form.values if has_field else form.memory.set_aside
    home["lower_columns"] = lower + (in_use if sender.text("direction") == "lower" else [])
    form.memory.set_aside.pop("direction", None)


def _to_one_score(form: Form, sender: Form, in_use: list[str]) -> None:
    """Of several, the one that was in use before. If there is none, the page asks."""
    memory, earlier = form.memory, form.text(SCORE.column_field)
    set_aside = memory.set_aside.pop("lower_columns", [])
    memory.lower_columns = list(sender.values.get("lower_columns", set_aside))
    column = in_use[0] if len(in_use) == 1 else earlier if earlier in in_use else ""
    form.values["direction"] = "lower" if column in memory.lower_columns else "higher"
    if memory.columns and column != earlier:
        form.values[SCORE.column_field] = column
        memory.columns.pop(SCORE.column_field, None)
        for name in ("threshold", DERIVATION.field(SCORE.column_field)):
            form.values.pop(name, None)
