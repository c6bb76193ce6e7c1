"""Whether a table looks as if it had the columns for some roles. It only orders suggestions."""

from roccalc.data.roles import TESTS, TRUTH, Kind, Role, Roles, of_kind
from roccalc.reading import likeness
from roccalc.reading.stacking import layout_roles, layout_suggested
from roccalc.reading.tables import Table

MOST_COLUMNS, MOST_CLASSES = 100, 12


def could_fill(table: Table, roles: Roles) -> bool:
    values = {
        name: likeness.values_of(table.samples[name]) for name in [*table.samples][:MOST_COLUMNS]
    }
    if of_kind(roles, Kind.CLASS_SCORES):
        return any(likeness.to_scored_classes(table, name)[0] for name in values)
    if of_kind(roles, Kind.PREDICTED_CLASSES):
        few = [each for each in values.values() if 2 <= len(each) <= MOST_CLASSES]
        if TESTS in roles:
            return sum(len(each) == 2 for each in few) > 2
        return any(few.count(each) > 1 for each in few)
    needed = [role for role in roles if role.is_required]
    if layout_roles(roles) and layout_suggested(table):  # which gives the classes, and one score
        needed = [role for role in needed if role.kind not in TRUTH]
        if any(role.is_many for role in needed):
            return False
    return all(
        sum(_suits(table, name, each, role) for name, each in values.items())
        >= (2 if role.is_many else 1 if role.headings else len(of_kind(needed, role.kind)))
        for role in needed
    )


def _suits(table: Table, name: str, values: set[str], role: Role) -> bool:
    if role.headings:
        return likeness.heads(name, role)
    if role.kind is Kind.NAMES:
        return True
    if role.kind in TRUTH:
        return 1 <= len(values) <= 2
    is_measured = likeness.could_be_scores(table, name) and len(values) > 2
    if role.kind is Kind.PROBABILITIES:
        return is_measured and likeness.could_be_probabilities(table, name)
    return is_measured
