"""Options that speak of single columns among the many in use, settled once those are read."""

from collections.abc import Sequence
from dataclasses import replace

from roccalc.calculators.shared.fields import as_list
from roccalc.calculators.shared.options import is_unset
from roccalc.data.dataset import UNNAMED_SCORE, Dataset
from roccalc.data.names import fold
from roccalc.data.roles import SCORES
from roccalc.errors import Answer, Message, Problem, Refusal
from roccalc.reading import doubts
from roccalc.reading.cases import Cases
from roccalc.reading.cells import Mark


def names_in_use(data: Dataset) -> list[str]:
    return [column.name or UNNAMED_SCORE for column in data.all_numbers(SCORES)]


def named(given: str | Sequence[str], field: str, data: Dataset) -> str | list[str]:
    """As the table spells them, and in its order."""
    names = names_in_use(data)
    if isinstance(given, str):
        return names[_place(given, names, field, Answer(field, "", Message("take_back")))]
    places = {_place(n, names, field, Answer(field, n, Message("take_back"))) for n in given}
    return [names[place] for place in sorted(places)]


def thresholds(given: object, field: str, cases: Cases, decimal: Mark | None) -> list[float | None]:
    """One for each column, or none at all."""
    entries, names = as_list(given), names_in_use(cases.data)
    if len(entries) > len(names) and not all("=" in str(entry) for entry in entries):
        sizes = {"first": len(names), "second": len(entries)}
        raise Refusal(Problem("length_mismatch", sizes, variant="columns", field=field))
    read: list[float | None] = [None] * len(names)
    for place, entry in enumerate(entries):
        remedy, value = Answer(field, str(entry), Message("take_back")), entry
        if isinstance(entry, str) and "=" in entry:
            name, value = split_entry(entry)
            place = _place(name, names, field, remedy)
        if is_unset(value):
            continue
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise Refusal(Problem("wrong_type", field=field))
        own = cases.data.only(SCORES, cases.data.all_numbers(SCORES)[place])
        try:
            read[place] = doubts.read_threshold(value, field, cases.numbers[place], own, decimal)
        except Refusal as refusal:
            [problem] = refusal.problems
            raise Refusal(replace(problem, column=names[place])) from None
    return read if any(each is not None for each in read) else []


def split_entry(entry: str) -> tuple[str, str]:
    name, _, value = entry.rpartition("=")
    return name, value


def _place(name: str, names: list[str], field: str, remedy: Answer) -> int:
    if name in names:
        return names.index(name)
    folded = list(map(fold, names))
    if fold(name) not in folded:
        raise Refusal(Problem("not_in_use", {"value": name}, field=field, answers=(remedy,)))
    return folded.index(fold(name))
