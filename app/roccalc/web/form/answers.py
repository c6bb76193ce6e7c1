"""An answer belongs to the data that it was given for, and goes when they do."""

from collections.abc import Iterable, Mapping

from roccalc.calculators.shared.by_column import split_entry
from roccalc.calculators.shared.data_fields import named_roles
from roccalc.calculators.shared.fields import Trait
from roccalc.data.roles import DIRECTED, SCORE, TRUTH, Kind, Role, of_kind
from roccalc.data.slots import DERIVATION, MAIN, Slot
from roccalc.reading.stacking import layout_roles
from roccalc.web.form import report_choices
from roccalc.web.form.fingerprints import Change, change_between, fingerprint
from roccalc.web.form.linked import INHERITED
from roccalc.web.form.picker import Picker, given
from roccalc.web.form.state import Form

EXAMPLE = "example"
# Dropping one of these changes the result, so the page says so.
TOLD = (
    *("positive", "direction", "lower_columns", "decimal", "threshold", "missing", "order"),
    *("percent", "filter_column", "cohort_column", "thresholds", "added_columns", "log_columns"),
)
# The answers that go with a column: of true classes, of predictions, of scores, or of another use.
OF_PREDICTIONS = ("predicted_positive", "predicted_negative")
OF_CLASSES = ("positive", "negative", "class_columns", *OF_PREDICTIONS)
OF_SCORES = ("decimal", "order", "percent", "detection_limits")
OF_COLUMN = {
    "filter_column": ("filter_values", "filter_min", "filter_max"),
    "cohort_column": ("derivation",),
}


def give(form: Form, name: str, value: str) -> None:
    """In a field that holds a list, this adds the value, or takes it out if it is there."""
    inputs = form.calculator.inputs
    if name not in inputs.model_fields or name in form.attachments:
        return
    slot = DERIVATION if name.startswith(DERIVATION.prefix) else MAIN
    if name == slot.field("positive"):
        _choose_positive(form, slot, value)
    elif name in inputs.fields_with(Trait.MANY):
        old, new = given(form, name) if value else [""], value.split("\t")
        form.values[name] = [v for v in old if v not in new] + [v for v in new if v not in old]
    else:
        form.set(name, value)
    if name == slot.field("layout"):
        columns = (role.column_field for role in named_roles(form.calculator.roles))
        _drop(form, map(slot.field, [*columns, *OF_CLASSES, *OF_SCORES, "prediction_column"]))
        form.dropped = []  # the data are the same
    if name in inputs.fields_with(Trait.THRESHOLD):
        form.memory.tied[name] = value


def _choose_positive(form: Form, slot: Slot, value: str) -> None:
    """Classes that were sorted change sides."""
    positive, negative = (given(form, slot.field(name)) for name in ("positive", "negative"))
    for name in (*OF_PREDICTIONS, *map(DERIVATION.field, ("positive", "negative"))):
        form.values.pop(name, None)
    form.values[slot.field("positive")] = negative or [value]
    if negative or len(positive) > 1:
        form.values[slot.field("negative")] = positive


def forget_outdated(form: Form) -> None:
    before = form.memory.fingerprints
    now = _fingerprints(form) if before else {}
    changes: dict[str, Change] = {
        name: change_between(before.get(name, ""), now.get(name, "")) for name in before | now
    }
    if changes.pop(DERIVATION.table_field, None) == "new" and DERIVATION.table_field in before:
        _drop(form, [*_answers(form, DERIVATION), DERIVATION.field(INHERITED)])
    if before.keys() - {DERIVATION.table_field} and "new" in changes.values():
        truth = [role.name for role in of_kind(form.calculator.roles, *TRUTH)]
        has_same_labels = any(changes.get(name) == "none" for name in truth)
        _forget_data(form, keep=["positive", "negative"] if has_same_labels else [])
    elif _is_changed(form, "sheet"):
        _forget_data(form, keep=["sheet"])
    else:
        _follow_columns(form)
    if not form.is_example:
        form.memory.example = ""
    if _is_changed(form, DERIVATION.field("sheet")):
        _drop(form, set(_answers(form, DERIVATION)) - {DERIVATION.field("sheet")})


def apply_example_options(form: Form) -> None:
    """Into their visible controls, once, and only where the visitor has chosen nothing."""
    if not form.is_example or EXAMPLE in form.memory.fingerprints:
        return
    fields = form.calculator.inputs.model_fields
    for name, value in form.example.items():
        if name not in form.data_fields and form.text(name) in ("", fields[name].default):
            form.set(name, value)
            form.memory.tied[name] = value


def remember(form: Form, pickers: Mapping[Slot, Picker], has_result: bool) -> None:
    """What the answers in force now belong to."""
    memory = form.memory
    memory.fingerprints = _fingerprints(form)
    memory.tied = {
        name: value
        for name, value in memory.tied.items()
        if value in (form.text(name), memory.set_aside.get(name))
    }
    for slot, picker in pickers.items():
        if picker.table and picker.table.sheet:
            memory.columns[slot.field("sheet")] = [picker.table.sheet]
        if picker.table and not picker.are_columns_open:
            memory.columns |= {slot.field(r.column_field): n for r, n in picker.chosen.items()}
            memory.columns |= {slot.field(n): picker.given(n) for n in OF_COLUMN if picker.given(n)}
            memory.columns[slot.field("missing")] = ["; ".join(picker.given("missing"))]
    # Until there is a result, a direction may have been meant for data that are yet to come.
    if has_result and form.text("direction") == "lower":
        memory.tied["direction"] = "lower"
    if has_result and "direction" in form.calculator.inputs.model_fields:
        for name in memory.columns.get(SCORE.column_field, []):
            others = [other for other in memory.lower_columns if other != name]
            memory.lower_columns = [*others, name] if "direction" in memory.tied else others


def _fingerprints(form: Form) -> dict[str, str]:
    """Data that cannot be had just now are taken to be unchanged."""
    if form.is_example:
        return {EXAMPLE: fingerprint(EXAMPLE)}
    if form.source == "counts":
        return {"counts": fingerprint("counts")}
    prints = {}
    for name in (*form.sources[form.source], DERIVATION.table_field):
        value = form.values.get(name)
        if name in form.unavailable:
            prints[name] = form.memory.fingerprints.get(name, "")
        elif name in form.attachments and form.attachments[name].is_stored:
            prints[name] = fingerprint(form.attachments[name].kept.encode())
        elif name in form.attachments and form.attachments[name].id:
            prints[name] = fingerprint(form.attachments[name].id.encode())
        elif isinstance(value, str | bytes) and value:
            prints[name] = fingerprint(value)
    return prints


def _forget_data(form: Form, keep: list[str]) -> None:
    memory = form.memory
    _drop(form, [name for name in _answers(form, MAIN) if name not in keep])
    own = map(DERIVATION.field, ("sheet", "hidden_rows", "decimal", "missing"))
    _drop(form, set(_answers(form, DERIVATION)).difference(own))
    _untie(form, list(memory.tied))
    if not form.calculator.takes_derivation_data:
        form.remove(DERIVATION.table_field)
    memory.columns, memory.set_aside, memory.lower_columns, memory.confirmed = {}, {}, [], []
    memory.fingerprints = {}
    report_choices.forget(memory, *report_choices.KEYED)


def _follow_columns(form: Form) -> None:
    """Another outcome voids what was said of the scores too; another score only its own."""
    memory = form.memory
    for slot in form.calculator.slots:
        for name, own in OF_COLUMN.items():
            if _is_changed(form, slot.field(name)) or not form.has(slot.field(name)):
                _drop(form, map(slot.field, own) if slot.field(name) in form.values else ())
    for role in named_roles(form.calculator.roles):
        second = DERIVATION.field(role.column_field)
        if _is_changed(form, second):
            _drop(form, _going_with(form, role, DERIVATION))
        if role.is_required and _is_changed(form, role.column_field):
            _drop(form, [*_going_with(form, role, MAIN), *_going_with(form, role, DERIVATION)])
            _drop(form, [] if _is_changed(form, second) else [second])
            memory.confirmed = []
            report_choices.forget(memory, "figure_titles", "x_titles", "y_titles")
            if role.kind in TRUTH:
                report_choices.forget(memory, "class_names")
                _drop(form, ["lower_columns"])
                memory.lower_columns = []
            if role.is_many:
                _forget_unticked(form, given(form, role.column_field))
            else:
                _untie(form, ["direction", "threshold"])
        column = form.text(role.column_field)
        is_new = memory.columns.get(role.column_field) != [column]
        if role.kind in DIRECTED and is_new and column in memory.lower_columns:
            form.set("direction", "lower")
            form.dropped = [name for name in form.dropped if name != "direction"]


def _forget_unticked(form: Form, columns: list[str]) -> None:
    inputs = form.calculator.inputs
    for name in inputs.fields_with(Trait.COLUMNS):
        kept = [each for each in given(form, name) if each in columns]
        form.values[name] = kept if name in inputs.fields_with(Trait.MANY) else "".join(kept)
    for name in inputs.fields_with(Trait.THRESHOLDS):
        form.values[name] = [each for each in given(form, name) if split_entry(each)[0] in columns]


def _going_with(form: Form, role: Role, slot: Slot) -> list[str]:
    """Missing-value codes that were typed along with the new column are meant for it."""
    names: list[str] = [] if _is_changed(form, slot.field("missing")) else ["missing"]
    if role.kind is Kind.PREDICTED_CLASSES:
        names += OF_PREDICTIONS
    elif role.kind in TRUTH:
        names += OF_CLASSES
    elif not role.is_many:
        names += OF_SCORES
    if role in layout_roles(form.calculator.roles):  # its heading is a class
        names += OF_CLASSES
    if of_kind(form.calculator.roles, *DIRECTED) and not role.is_many:
        names.append("prediction_column")
    return list(map(slot.field, names))


def _is_changed(form: Form, name: str) -> bool:
    names = given(form, name)
    return bool(names) and form.memory.columns.get(name, names) != names


def _answers(form: Form, slot: Slot) -> list[str]:
    names = form.calculator.inputs.fields_with(Trait.ANSWER)
    return [name for name in names if name.startswith(DERIVATION.prefix) == (slot is DERIVATION)]


def _drop(form: Form, names: Iterable[str]) -> None:
    for name in names:
        form.memory.set_aside.pop(name, None)
        form.memory.columns.pop(name, None)
        if name in TOLD and given(form, name):
            form.dropped.append(name)
        form.values.pop(name, None)


def _untie(form: Form, names: Iterable[str]) -> None:
    """A control that the visitor has changed since is theirs, and stays."""
    for name in names:
        value = form.memory.tied.pop(name, None)
        if value is not None and value == form.memory.set_aside.get(name):
            del form.memory.set_aside[name]
        if value is not None and value == form.text(name):
            form.set(name, "")
            form.dropped.append(name)
