"""Which of a table's columns play which role. Anything but the plain case is a question."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from roccalc import limits
from roccalc.data.roles import DIRECTED, FOLDS, TESTS, TRUTH, Kind, Role, Roles, of_kind
from roccalc.errors import Problem, past_limit
from roccalc.reading import headings, likeness
from roccalc.reading.cells import is_word
from roccalc.reading.labels import plain_positive
from roccalc.reading.tables import Table

Chosen = dict[Role, list[str]]

# More columns than this are not all read to find the labels, nor all suggested as scores.
MOST_CANDIDATES = 12


@dataclass(frozen=True)
class ColumnSelection:
    """With a `problem`, the chosen columns are only a suggestion."""

    table: Table
    chosen: Chosen
    problem: Problem | None = None


def select_columns(
    table: Table, roles: Roles, named: Mapping[str, list[str]], extras: Collection[str] = ()
) -> ColumnSelection:
    """`named` has the headings that were given, by the names of their roles.

    `extras` serve something else, such as a filter, and get a role only if no other column is left.
    """
    given = {r: named.get(r.name, []) for r in roles if r.kind is not Kind.CLASS_SCORES}
    chosen = {role: list(filter(None, map(table.find, names))) for role, names in given.items()}
    unknown = next((n for names in given.values() for n in names if not table.find(n)), None)
    taken = [name for names in chosen.values() for name in names]
    is_repeated = len(set(taken)) < len(taken)
    for role, names in chosen.items():
        if len(names) > limits.in_force(role.limit[1]):
            [too_many] = past_limit(*role.limit, role.column_field).problems
            return ColumnSelection(table, chosen, too_many)
    # The truth is looked for first, wherever a calculator lists it.
    open_roles = [role for role in chosen if role.is_required and not chosen[role]]
    open_roles.sort(key=lambda role: role.kind.value)
    if len(set(_free(table, chosen, extras))) < len(open_roles):
        extras = ()
    offered = _subsets_by_heading(table, chosen, extras) if open_roles else {}
    chosen |= offered
    if not unknown and not is_repeated and not offered:
        free = _free(table, chosen, extras)
        plain = _plain_choice(table, roles, open_roles, free) if open_roles else {}
        if plain is not None:
            return ColumnSelection(table, chosen | plain)
    for role in sorted(open_roles, key=lambda role: not role.headings):
        chosen[role] = _suggest(table, role, roles, _free(table, chosen, extras))
    return ColumnSelection(table, chosen, question_about(table, unknown, is_repeated=is_repeated))


def question_about(
    table: Table, unknown: str | None = None, *, is_repeated: bool = False
) -> Problem:
    return Problem(
        "choose_columns",
        {"value": unknown} if unknown else {},
        variant="unknown" if unknown else "twice" if is_repeated else None,
        field=table.field,
        choices=tuple(table.samples),
        is_question=True,
    )


def _subsets_by_heading(table: Table, chosen: Chosen, extras: Collection[str]) -> Chosen:
    """A column of folds or grades is offered as such, as long as another can hold the scores."""
    free, offered = _free(table, chosen, extras), {}
    for role in of_kind(chosen, Kind.GROUPS):
        names = [name for name in free if likeness.names_subsets(table, name, role, (*chosen,))]
        if names and not chosen[role]:
            offered[role] = names[:1]
    if not offered or any(chosen[role] for role in of_kind(chosen, *DIRECTED)):
        return offered
    rest = (name for name in free if not any(likeness.heads(name, role) for role in chosen))
    has_scores = any(
        likeness.could_be_scores(table, name) and not likeness.holds_two_values(table, name)
        for name in rest
    )
    return offered if has_scores else {}


def _suggest(table: Table, role: Role, roles: Roles, free: list[str]) -> list[str]:
    if role is TESTS:
        return likeness.likely_tests(table, free)[: role.limit[1]]
    if role.is_many:
        most = role.limit[1] if role.keeps_own_rows else MOST_CANDIDATES
        free = [n for n in free if not likeness.names_subsets(table, n, FOLDS, roles)] or free
        return likeness.likely_scores(table, free)[:most]
    return [max(free, key=lambda name: likeness.to_role(table, name, role, roles))] if free else []


def _plain_choice(
    table: Table, roles: Roles, open_roles: list[Role], free: list[str]
) -> Chosen | None:
    """The columns for the open roles, where the table leaves no doubt."""
    if any(role.headings and role.is_required for role in roles):
        return _by_headings(table, roles, open_roles, free)
    if of_kind(roles, Kind.CLASS_SCORES):
        fitting = [n for n in free[: 2 * limits.CLASSES] if likeness.to_scored_classes(table, n)[0]]
        fitting = [name for name in fitting if not headings.names_prediction(name)]
        return {open_roles[0]: fitting} if len(fitting) == 1 else None
    if TESTS in roles:
        return _truth_and_tests(table, open_roles, free)
    if of_kind(roles, Kind.PREDICTED_CLASSES):
        return _truth_and_prediction(open_roles, free)
    if of_kind(roles, *TRUTH) and all(role.kind in (*TRUTH, *DIRECTED) for role in open_roles):
        return _labels_and_scores(table, open_roles, free)
    are_numbers = all(likeness.could_be_scores(table, name) for name in free)
    is_plain = are_numbers and all(role.kind is Kind.NUMBERS for role in open_roles)
    return _in_order(open_roles, free) if is_plain else None


def _by_headings(
    table: Table, roles: Roles, open_roles: list[Role], free: list[str]
) -> Chosen | None:
    """Tools order such columns differently, so position alone never decides."""
    rest = [name for name in free if not any(likeness.heads(name, role) for role in roles)]
    rest = [name for name in rest if likeness.holds_words(table, name)] or rest
    chosen = {
        role: [name for name in free if likeness.heads(name, role)] if role.headings else rest
        for role in open_roles
    }
    return chosen if all(len(names) == 1 for names in chosen.values()) else None


def _truth_and_prediction(open_roles: list[Role], free: list[str]) -> Chosen | None:
    """Both columns hold classes, so only their headings can tell truth from prediction."""
    leaning = {name: headings.names_prediction(name) - headings.names_truth(name) for name in free}
    is_clear = len(set(leaning.values())) == len(free)
    return _in_order(open_roles, sorted(free, key=leaning.__getitem__)) if is_clear else None


def _truth_and_tests(table: Table, open_roles: list[Role], free: list[str]) -> Chosen | None:
    """Where one heading names the truth, and all other columns have two values."""
    chosen: Chosen = {}
    for role in of_kind(open_roles, *TRUTH):
        chosen[role] = [name for name in free if headings.names_reference_standard(name)]
        if len(chosen[role]) != 1:
            return None
        free = [name for name in free if name not in chosen[role]]
    if TESTS not in open_roles:
        return chosen
    is_plain = 0 < len(free) <= TESTS.limit[1] and likeness.likely_tests(table, free) == free
    return chosen | {TESTS: free} if is_plain else None


def _labels_and_scores(table: Table, open_roles: list[Role], free: list[str]) -> Chosen | None:
    chosen: Chosen = {}
    for role in of_kind(open_roles, *TRUTH):
        is_last = len(open_roles) == 1
        if not free or (is_last and len(free) > 1) or not (label := _label_among(table, free)):
            return None
        if headings.names_prediction(label):
            return None
        chosen[role], free = [label], [name for name in free if name != label]
    for role in of_kind(open_roles, *DIRECTED):
        most = limits.in_force(role.limit[1]) if role.is_many else 1
        if not 1 <= len(free) <= most or not all(likeness.could_be_scores(table, n) for n in free):
            return None
        chosen[role] = free
    return chosen


def _in_order(open_roles: list[Role], free: list[str]) -> Chosen | None:
    if len(open_roles) != len(free):
        return None
    return {role: [name] for role, name in zip(open_roles, free, strict=True)}


def _label_among(table: Table, names: list[str]) -> str | None:
    """The one column that can hold the labels, if only one can."""
    words = [
        n for n in names if likeness.holds_words(table, n) and not likeness.holds_scale(table, n)
    ]
    if words or len(names) == 1:
        # Beside "positive" and "negative", a column of 1 and 0 may as well be the truth.
        has_rival = any(
            plain_positive(likeness.values_of(table.samples[n])) for n in names if n not in words
        )
        return None if len(words) > 1 or (words and has_rival) else (words or names)[0]

    def size(name: str, cells: list[str]) -> int:
        """A note below a column of 0 and 1 does not make it one of scores."""
        has_numbers = not likeness.holds_words(table, name)
        return likeness.count_values(
            [c for c in dict.fromkeys(cells) if not (has_numbers and is_word(c))], up_to=4
        )

    sizes = {name: size(name, table.samples[name]) for name in names}
    unclear = [name for name in names if sizes[name] <= 3]
    if 1 < len(unclear) <= MOST_CANDIDATES:  # sorted rows may not show all values so early
        for name, column in zip(unclear, table.load(unclear), strict=True):
            sizes[name] = size(name, column.distinct(100))
    fewest, next_fewest, *_ = sorted(names, key=lambda name: sizes[name])
    # Three values are let through so that a mistyped label is named as such.
    return fewest if sizes[fewest] <= 3 and sizes[next_fewest] > max(sizes[fewest], 2) else None


def _free(table: Table, chosen: Chosen, extras: Collection[str]) -> list[str]:
    taken = {*extras, *(name for names in chosen.values() for name in names)}
    return [name for name in table.samples if name not in taken]
