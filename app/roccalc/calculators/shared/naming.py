"""A study under the visitor's own names for its columns and classes, in any calculator."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from roccalc.analysis.subject import Subject, Variable
from roccalc.calculators.shared.record import AnyCalculator, AnyStudy
from roccalc.data.dataset import ClassColumn, Column, Dataset, NumberColumn
from roccalc.data.names import unit_in
from roccalc.data.roles import LABELS, PREDICTIONS, TRUTH, Kind, Role, of_kind
from roccalc.errors import Problem, Refusal
from roccalc.report.phrases import Phrases

# No sentence, table or figure mentions such a column by its heading.
UNNAMED_KINDS = (Kind.FREQUENCIES, Kind.COUNTS, Kind.NAMES, Kind.CLASS_SCORES, Kind.GROUPS)
# Counts are of two classes without names.
POSITIVE, NEGATIVE = "positive", "negative"


@dataclass(frozen=True)
class Nameable:
    """A column. Its `key` is its heading, or for a list or for counts the name of its role."""

    key: str
    role: Role
    title: str | None = None
    takes_unit: bool = False


@dataclass(frozen=True)
class Names:
    """New names and units, by the `key` of the column and by the name of the class."""

    columns: Mapping[str, str] = field(default_factory=dict)
    units: Mapping[str, str] = field(default_factory=dict)
    classes: Mapping[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.columns or self.units or self.classes)

    def title(self, column: Nameable) -> str | None:
        """With its unit in brackets: the one given, the new name's own, or the old name's."""
        title = self.columns.get(column.key, column.title)
        own, old = unit_in(title or ""), unit_in(column.title or "") if column.takes_unit else ""
        if (unit := self.units.get(column.key) or own or old) == own:
            return title
        name = title or column.key
        return f"{name[: -len(own) - 2].rstrip() if own else name} ({unit})"


def columns_of(calculator: AnyCalculator, study: AnyStudy) -> list[Nameable]:
    data = study.data
    if not data:
        roles = (LABELS, PREDICTIONS) if calculator.starts_from == "counts" else ()
        return [Nameable(role.name, role) for role in roles]
    return [
        Nameable(_key(role, column), role, data.heading(column), isinstance(column, NumberColumn))
        for role in calculator.roles
        if role.kind not in UNNAMED_KINDS
        for column in data.columns.get(role.name, ())
    ]


def classes_of(calculator: AnyCalculator, study: AnyStudy, result: Any) -> list[str]:
    """The positive one first. A typed table of counts has names that the visitor can edit."""
    data = study.data
    if not data:
        is_unnamed = calculator.starts_from == "counts" and not getattr(result, "classes", None)
        return [POSITIVE, NEGATIVE] if is_unnamed else []
    columns = [c for role in _class_roles(calculator) for c in data.columns.get(role.name, ())]
    names = {name for c in columns if isinstance(c, ClassColumn) for name in c.classes}
    return sorted(data.in_order(names), key=lambda name: name != data.positive)


def renamed(
    calculator: AnyCalculator, study: AnyStudy, result: Any, names: Names, phrase: Phrases
) -> Any:
    """The result again: every sentence, table and figure then has the names by itself."""
    columns = columns_of(calculator, study)
    titles = {column.key: names.title(column) for column in columns}
    classes = {
        name: names.classes.get(name, name) for name in classes_of(calculator, study, result)
    }
    _refuse_doubles("class_names", classes, names.classes)
    _refuse_doubles("column_names", titles, [*names.columns, *names.units])
    if not study.data:
        is_named = bool(names.classes)
        subject = Subject(
            outcome=titles[LABELS.name],
            positive=names.classes.get(POSITIVE, phrase.gettext("Positive")) if is_named else None,
            negative=names.classes.get(NEGATIVE, phrase.gettext("Negative")) if is_named else None,
            tests=tuple(filter(None, [titles[PREDICTIONS.name]])),
        )
        return replace(result, subject=subject)
    changed = {key: titles[key] for key in (*names.columns, *names.units)}
    datasets = {
        slot: _with_names(calculator, data, changed, classes)
        for slot, data in study.datasets.items()
    }
    again = calculator.run(replace(study, datasets=datasets))
    units = {titles[key]: unit for key, unit in names.units.items()}
    markers = (Variable(m.title, units.get(m.title, m.unit)) for m in again.subject.markers)
    return replace(again, subject=replace(again.subject, markers=tuple(markers)))


def _with_names(
    calculator: AnyCalculator,
    data: Dataset,
    titles: Mapping[str, str | None],
    classes: Mapping[str, str],
) -> Dataset:
    def named(role: Role, column: Column) -> Column:
        column = replace(column, title=titles.get(_key(role, column)) or column.title)
        if isinstance(column, NumberColumn):
            return replace(column, of_class=column.of_class and classes.get(column.of_class))
        if role in _class_roles(calculator):
            return replace(column, classes=[classes.get(name, name) for name in column.classes])
        return column

    roles = {role.name: role for role in calculator.roles}
    return replace(
        data,
        columns={
            name: [named(roles[name], c) for c in each] for name, each in data.columns.items()
        },
        positive=data.positive and classes.get(data.positive, data.positive),
        former_classes={new: old for old, new in classes.items()},
    )


def _key(role: Role, column: Column) -> str:
    return column.name or role.name


def _class_roles(calculator: AnyCalculator) -> list[Role]:
    return of_kind(calculator.roles, *TRUTH, Kind.PREDICTED_CLASSES)


def _refuse_doubles(field: str, names: Mapping[str, str | None], changed: Iterable[str]) -> None:
    """Two classes of one name would be counted as one."""
    every = list(names.values())
    for name in filter(None, map(names.get, changed)):
        if every.count(name) > 1:
            raise Refusal(Problem("name_needed", {"value": name}, variant="same", field=field))
