"""Which of a table's columns play which role. Anything but the plain case is a question."""

from collections.abc import Callable, Mapping

from roccalc import limits
from roccalc.errors import Picked, Problem, Refusal, names_in, past_limit
from roccalc.reading import likeness
from roccalc.reading.labels import plain_positive
from roccalc.reading.tables import Table

Likeness = Callable[[Table, str], tuple[int, ...]]
# Given the roles that are still open and the columns that are still free.
PlainChoice = Callable[[list[str], list[str]], Picked | None]


def pick(table: Table, given: Picked, needed: Mapping[str, Likeness], plain: PlainChoice) -> Picked:
    """`given` has every role. Those that are `needed` come with a way to suggest a column."""
    picked: Picked = {role: _find(table, names) for role, names in given.items()}
    unknown = next((name for name in names_in(given) if not table.find(name)), None)
    taken = names_in(picked)
    is_repeated = len(set(taken)) < len(taken)
    open_roles = [role for role in needed if not picked[role]]
    if any(isinstance(names, list) and len(names) > limits.CURVES for names in picked.values()):
        too_many = past_limit("curves", limits.CURVES, "score_columns").problems
        raise Refusal(*too_many, picker=table.picker(picked))
    if not unknown and not is_repeated:
        choice = plain(open_roles, _free(table, picked)) if open_roles else {}
        if choice is not None:
            return picked | choice

    for role in open_roles:
        free = _free(table, picked)
        if isinstance(picked[role], list):
            picked[role] = [n for n in free if likeness.could_be_scores(table, n)][: limits.CURVES]
        else:
            picked[role] = max(free, key=lambda name: needed[role](table, name), default=None)
    question = Problem(
        "choose_columns",
        {"value": unknown} if unknown else {},
        variant="unknown" if unknown else "twice" if is_repeated else None,
        field=table.field,
        choices=tuple(table.samples),
        is_question=True,
    )
    raise Refusal(question, picker=table.picker(picked))


def pick_scores(table: Table, given: Picked) -> Picked:
    """Labels, and either one `score_column` or any number of `score_columns`."""
    score_role = "score_columns" if "score_columns" in given else "score_column"

    def plain(open_roles: list[str], free: list[str]) -> Picked | None:
        choice: Picked = {}
        if "label_column" in open_roles:
            is_last = score_role not in open_roles
            if not free or (is_last and len(free) > 1) or not (label := _label_among(table, free)):
                return None
            choice["label_column"], free = label, [name for name in free if name != label]
        if score_role in open_roles:
            most = 1 if score_role == "score_column" else limits.CURVES
            if not 1 <= len(free) <= most or not all(
                likeness.could_be_scores(table, n) for n in free
            ):
                return None
            choice[score_role] = free[0] if most == 1 else free
        return choice

    needed = {"label_column": likeness.likeness_to_labels, score_role: likeness.likeness_to_scores}
    return pick(table, given, needed, plain)


def pick_predictions(table: Table, given: Picked) -> Picked:
    """Both columns hold classes, so only their headings can tell truth from prediction."""

    def plain(open_roles: list[str], free: list[str]) -> Picked | None:
        free = sorted(free, key=likeness.is_named_prediction)
        is_clear = len(free) == 1 or list(map(likeness.is_named_prediction, free)) == [False, True]
        return (
            dict(zip(open_roles, free, strict=True))
            if is_clear and len(free) == len(open_roles)
            else None
        )

    needed = {
        "label_column": likeness.likeness_to_labels,
        "prediction_column": likeness.likeness_to_predictions,
    }
    return pick(table, given, needed, plain)


def pick_numbers(table: Table, given: Picked) -> Picked:
    """Columns of numbers, in the table's own order."""

    def plain(open_roles: list[str], free: list[str]) -> Picked | None:
        if len(free) != len(open_roles) or not all(
            likeness.could_be_scores(table, n) for n in free
        ):
            return None
        return dict(zip(open_roles, free, strict=True))

    return pick(table, given, dict.fromkeys(given, likeness.likeness_to_scores), plain)


def _label_among(table: Table, names: list[str]) -> str | None:
    """The one column that can hold the labels, if only one can."""
    words = [name for name in names if likeness.holds_words(table, name)]
    if words or len(names) == 1:
        # Beside "positive" and "negative", a column of 1 and 0 may as well be the truth.
        has_rival = any(
            plain_positive(likeness.values_of(table.samples[n])) for n in names if n not in words
        )
        return None if len(words) > 1 or (words and has_rival) else (words or names)[0]
    sizes = {name: len(likeness.values_of(table.samples[name])) for name in names}
    unclear = [name for name in names if sizes[name] <= 3]
    if 1 < len(unclear) <= limits.CURVES:  # sorted rows may not show all values so early
        for name, column in zip(unclear, table.load(unclear), strict=True):
            sizes[name] = len(
                likeness.values_of(column.as_text().unique().drop_nulls().head(100).to_list())
            )
    fewest, next_fewest, *_ = sorted(names, key=lambda name: sizes[name])
    # Three values are let through so that a mistyped label is named as such.
    return fewest if sizes[fewest] <= 3 and sizes[next_fewest] > max(sizes[fewest], 2) else None


def _find(table: Table, names: str | list[str] | None) -> str | list[str] | None:
    if isinstance(names, list):
        return [found for name in names if (found := table.find(name))]
    return table.find(names) if names else None


def _free(table: Table, picked: Picked) -> list[str]:
    taken = set(names_in(picked))
    return [name for name in table.samples if name not in taken]
