"""What every Dataset must satisfy, however it arrived, before an analysis may rely on it."""

import numpy as np

from roccalc import limits
from roccalc.data.dataset import ClassColumn, Column, Dataset
from roccalc.data.roles import CLASS_SCORES, TESTS, TRUTH, Kind, Role, Roles, of_kind
from roccalc.errors import check_size, past_limit

_LARGEST_COUNT = {Kind.COUNTS: limits.TYPED_COUNT, Kind.FREQUENCIES: limits.GROUPED_CASES}


def check_sizes(data: Dataset, roles: Roles, field: str) -> None:
    for role in filter(data.__contains__, roles):
        if role.is_many and role.kind is not Kind.CLASS_SCORES:
            what, most = role.limit
            check_size(what, len(data.columns[role.name]), most, role.column_field)
        elif role.kind is Kind.GROUPS:
            what, most = role.limit
            check_size(what, len(data.classes(role).classes), most, role.column_field)
        elif role.kind is Kind.NAMES:
            check_size("models", len(data.classes(role).classes), limits.MODELS, field)
        elif role.kind in (Kind.TRUE_CLASSES, Kind.PREDICTED_CLASSES):
            check_size("classes", len(data.classes(role).classes), limits.CLASSES, field)
        elif role.kind is Kind.FREQUENCIES:
            cases = np.nansum(data.numbers(role).values.clip(max=1e18))
            if cases > limits.GROUPED_CASES:
                raise past_limit("cases", limits.GROUPED_CASES, field)


def is_sound(data: Dataset, roles: Roles) -> bool:
    """The reader of typed input makes sure of the same, and names the cell at fault."""
    present = [role for role in roles if role in data]
    return (
        all(role in data for role in roles if role.is_required)
        and all(role.is_many or len(data.columns[role.name]) == 1 for role in present)
        and len(set(map(len, data.all_columns))) == 1
        and all(_fits(column, role) for role in present for column in data.columns[role.name])
        and all(_are_named_apart(data.columns[role.name]) for role in present)
        and data.used_rows > 0
        and not (of_kind(roles, Kind.NAMES) and data.left_out["missing"])
        and _has_its_classes(data, roles)
    )


def _fits(column: Column, role: Role) -> bool:
    if isinstance(column, ClassColumn):
        return role.kind is not Kind.NAMES or len(column.classes) == len(column)
    if role.kind is Kind.PROBABILITIES:
        return not ((column.values < 0) | (column.values > 1)).any()
    if largest := _LARGEST_COUNT.get(role.kind):
        return not ((column.values < 0) | (column.values > largest) | (column.values % 1 > 0)).any()
    return True


def _are_named_apart(columns: list[Column]) -> bool:
    return len({column.name for column in columns}) == len(columns)


def _has_its_classes(data: Dataset, roles: Roles) -> bool:
    if not (truth := of_kind(roles, *TRUTH)):
        return True
    if CLASS_SCORES in data:
        scored = [column.of_class or "" for column in data.all_numbers(CLASS_SCORES)]
        return len(scored) > 1 and sorted(scored) == sorted(data.classes_with_cases(truth[0]))
    if truth[0].kind is Kind.OUTCOME:
        classes = data.classes(truth[0]).classes
        tests = data.all_classes(TESTS) if TESTS in data else []
        is_binary = len(classes) == 2 and data.positive in classes
        is_binary &= all(set(test.classes) <= set(classes) for test in tests)
        return is_binary and bool(data.is_positive.any() and not data.is_positive.all())
    classes = data.classes_in_use(*truth, *of_kind(roles, Kind.PREDICTED_CLASSES))
    return data.positive in classes if len(classes) == 2 else len(classes) > 2
