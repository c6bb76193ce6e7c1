"""Columns of classes: several sorted into two, predictions in other words, and the positive."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from roccalc import limits
from roccalc.data.dataset import MISSING, Dataset
from roccalc.data.names import fold, in_natural_order
from roccalc.data.remarks import Remark
from roccalc.data.roles import LABELS, TESTS, TRUTH, Kind, Role, Roles, of_kind
from roccalc.errors import Problem, Refusal, ask
from roccalc.reading import missing_codes
from roccalc.reading.choices import Choices
from roccalc.reading.column import Column
from roccalc.reading.entry import Entry
from roccalc.reading.labels import (
    Classes,
    class_answers,
    is_plainly_positive,
    plain_positive,
    positive_code,
    read_classes,
    recoded,
    require_both_classes,
    require_no_third_class,
)
from roccalc.reading.sources import Source

# A column with more holds scores, and not results that could be sorted into yes and no.
MOST_TEST_RESULTS = 6


@dataclass(frozen=True)
class Outcomes:
    """`source` lacks the rows of classes that were left out. `positive` may still be open."""

    source: Source
    classes: dict[Role, Classes]
    positive: str | None
    # Several yes/no tests, each in the words of the truth.
    tests: Sequence[Classes] = ()


def read_outcomes(
    source: Source, roles: Roles, entry: Entry, choices: Choices, like: Dataset | None
) -> Outcomes:
    """Truth and prediction come back with one set of classes."""
    classes: dict[Role, Classes] = {}
    positive = entry.positive[0] if entry.positive else None
    if TESTS in roles:
        return _truth_and_tests(source, entry, choices)
    if shared := [*of_kind(roles, *TRUTH), *of_kind(roles, Kind.PREDICTED_CLASSES)]:
        source, read = _read(source, [source.columns[role][0] for role in shared], entry)
        can_be_sorted = not of_kind(roles, Kind.CLASS_SCORES)
        if len(read) == 2 and _are_in_other_words(read[0], read[1], entry):
            source, labels, positive = _as_two(source, read[0].in_use, entry, choices)
            positive = labels.names[positive_code(labels, positive)]
            source, predicted = _in_words_of(
                labels, positive, source, read[1].in_use, entry, choices
            )
            read = [labels, predicted]
        elif can_be_sorted:
            source, read, positive = _all_as_two(source, read, entry, choices)
        classes = dict(zip(shared, read, strict=True))
        if shared[0].kind is Kind.OUTCOME:
            require_no_third_class(read[0])
            inherited = _positive_like(like, read[0]) if like else None
            if source.made_positive and not (inherited and read[0].find(inherited)):
                inherited = source.made_positive
            positive = positive or inherited
    for role in of_kind(source.columns, Kind.GROUPS):
        source, [classes[role]] = _read(source, source.columns[role], entry)
    return Outcomes(source, classes, positive)


def with_positive_class(data: Dataset, outcomes: Outcomes) -> Dataset:
    """Settled last, as gaps in other columns may take a class's every row."""
    classes, positive = outcomes.classes, outcomes.positive
    if not (truth := of_kind(classes, *TRUTH)):
        return data
    labels = classes[truth[0]]
    if truth[0].kind is Kind.OUTCOME:
        code = positive_code(labels, positive)
        data = replace(data, positive=labels.names[code])
        has_cases = {code: data.is_positive.any(), 1 - code: not data.is_positive.all()}
        require_both_classes(labels, [each for each in has_cases if has_cases[each]])
        return data
    if not (predicted := of_kind(classes, Kind.PREDICTED_CLASSES)):
        for name in sorted(set(labels.names) - set(data.classes_with_cases(truth[0]))):
            field = labels.column.field
            raise Refusal(Problem("empty", {"value": name}, variant="class", field=field))
        return data
    in_use = data.classes_in_use(*truth, *predicted)
    if len(in_use) > 2:
        _require_common_class(data, labels, classes[predicted[0]])
        return data
    labels = labels.only(in_use)
    return replace(data, positive=labels.names[positive_code(labels, positive)])


def _truth_and_tests(source: Source, entry: Entry, choices: Choices) -> Outcomes:
    """Each test may have words of its own, and takes those answers that name them."""
    source, [labels] = _read(source, source.columns[LABELS], entry)
    source, labels, positive = _as_two(source, labels, entry, choices)
    positive = labels.names[positive_code(labels, positive)]
    names = [positive, *(name for name in labels.names if name != positive)]
    tests, results = [], Counter[str]()
    for index in range(len(source.columns[TESTS])):
        source, [test] = _read(source, [source.columns[TESTS][index]], entry)
        given = (entry.predicted_positive, entry.predicted_negative)
        positives, negatives = ([*filter(test.find, side)] for side in given)
        if not positives and not negatives and all(map(labels.find, test.names)):
            sides = [[own for own in test.names if labels.find(own) == name] for name in names]
            tests.append(_merged(test, sides, names))
            continue
        if len(test.names) > MOST_TEST_RESULTS:
            raise test.column.refuse("not_yes_or_no", test.first_index(2))
        own = replace(entry, predicted_positive=positives, predicted_negative=negatives)
        results.update(test.sizes)
        try:
            source, test = _in_words_of(labels, positive, source, test, own, choices)
        except Refusal as refusal:
            raise Refusal(_about_test(refusal.problems[0], test.column.name)) from None
        finally:
            choices.values["predicted_positive"] = dict(results)
        tests.append(test)
    source = replace(source, remarks=tuple(dict.fromkeys(source.remarks)))
    if source.is_aside is not None:  # a later test may have set more rows aside
        labels = replace(labels, codes=np.where(source.is_aside, np.int16(MISSING), labels.codes))
    return Outcomes(source, {LABELS: labels}, positive, tests)


def _about_test(problem: Problem, name: str | None) -> Problem:
    """A question is shown without its place, so its own words must name the column."""
    if problem.code == "choose_predicted_positive":
        problem = replace(problem, variant="test", details={"value": name or ""})
    return replace(problem, column=name)


def _read(source: Source, columns: list[Column], entry: Entry) -> tuple[Source, list[Classes]]:
    """Without the classes that are codes for a missing value."""
    read = read_classes(*columns)
    if source.made_positive and columns[0] is source.columns[LABELS][0]:
        return source, read
    coded = [*filter(None, map(read[0].find, missing_codes.declared(entry.missing)))]
    for each in read:
        if count := sum(each.size(each.names.index(name)) for name in coded):
            source = source.noting(
                Remark("missing_codes", (*coded,), count, each.column.name or "")
            )
    read = [each.only([name for name in each.names if name not in coded]) for each in read]
    if not entry.negative:
        missing_codes.ask_if_suspect_class(read[0].column, read[0].keys, entry.missing)
    return source, read


def _as_two(
    source: Source, labels: Classes, entry: Entry, choices: Choices
) -> tuple[Source, Classes, str | None]:
    source, [labels], positive = _all_as_two(source, [labels], entry, choices)
    return source, labels, positive


def _all_as_two(
    source: Source, read: list[Classes], entry: Entry, choices: Choices
) -> tuple[Source, list[Classes], str | None]:
    """As `positive` and `negative` sort them. A lone positive sorts nothing."""
    labels = read[0]
    if len(labels.names) > 2 or entry.negative or len(entry.positive) > 1:
        choices.values["positive"] = labels.sizes
    if not entry.negative and len(entry.positive) < 2:
        return source, read, entry.positive[0] if entry.positive else None
    sides = _sides(labels, entry.positive, entry.negative, entry.field_for("positive"))
    names = _names_of(sides)
    source = source.noting(*(Remark("merged_classes", (*s,)) for s in sides if len(s) > 1))
    return _leaving_out(source, read, sides), [_merged(c, sides, names) for c in read], names[0]


def _sides(
    classes: Classes, positive: Sequence[str], negative: Sequence[str], field: str
) -> list[list[str]]:
    """A side that is not given takes the one class that is left."""
    sides = [in_natural_order({*filter(None, map(classes.find, s))}) for s in (positive, negative)]
    for name in set(sides[0]) & set(sides[1]):
        raise Refusal(Problem("unknown_class", {"value": name}, variant="twice", field=field))
    rest = [name for name in classes.names if name not in sides[0] + sides[1]]
    # A class that these data lack does no harm, unless it may be one of the rest, misspelt.
    unknown = [name for name in (*positive, *negative) if classes.find(name) is None]
    if unknown and (rest or not all(sides)):
        known = tuple(classes.sizes)
        raise Refusal(Problem("unknown_class", {"value": unknown[0]}, field=field, choices=known))
    if not all(sides) and len(rest) != 1:
        require_no_third_class(classes)
        require_both_classes(classes, [0])
    return [side or rest for side in sides]


def _names_of(sides: list[list[str]]) -> list[str]:
    names = [", ".join(side)[: limits.NAME_CHARACTERS].strip() for side in sides]
    return names if fold(names[0]) != fold(names[1]) else ["1", "0"]


def _leaving_out(source: Source, read: list[Classes], sides: list[list[str]]) -> Source:
    rest = in_natural_order(set(read[0].names).difference(*sides))
    if not rest:
        return source
    rows = np.logical_or.reduce([each.is_among(rest) for each in read])
    return source.without(rows, Remark("other_classes", (*rest[: limits.CLASSES],)))


def _merged(classes: Classes, sides: list[list[str]], names: list[str]) -> Classes:
    side_of = {name: code for code, side in enumerate(sides) for name in side}
    codes = recoded(classes.codes, [side_of.get(name, MISSING) for name in classes.names])
    spellings = {*classes.keys, *classes.aliases}
    found = {key: classes.find(key) or "" for key in spellings}
    aliases = {key: fold(names[side_of[name]]) for key, name in found.items() if name in side_of}
    return Classes(classes.column, codes, [*map(fold, names)], names, aliases)


def _are_in_other_words(labels: Classes, predicted: Classes, entry: Entry) -> bool:
    if entry.predicted_positive or entry.predicted_negative:
        return True
    true_keys, keys = set(labels.in_use.keys), set(predicted.in_use.keys)
    if plain_positive(true_keys) and plain_positive(keys):
        return keys != true_keys
    is_pair = len(keys) == 2 or (len(keys) == 1 and is_plainly_positive(*keys) is not None)
    return is_pair and not keys & true_keys and (len(true_keys) == 2 or bool(entry.negative))


def _in_words_of(
    labels: Classes,
    positive: str,
    source: Source,
    predicted: Classes,
    entry: Entry,
    choices: Choices,
) -> tuple[Source, Classes]:
    given = entry.predicted_positive, entry.predicted_negative
    choices.values["predicted_positive"] = predicted.sizes
    if any(given) and (len(predicted.keys) > 1 or all(given)):
        sides = _sides(predicted, *given, field="predicted_positive")
    else:
        sides = _plain_sides(predicted, entry)
    if not any(given) and labels.plain_positive:  # two known pairs match, whichever class is chosen
        positive = labels.find(labels.plain_positive) or positive
    names = [positive, *(name for name in labels.names if name != positive)]
    if sides[0]:
        source = source.noting(Remark("predicted_positive", (*sides[0],), column=positive))
    return _leaving_out(source, [predicted], sides), _merged(predicted, sides, names)


def _plain_sides(predicted: Classes, entry: Entry) -> list[list[str]]:
    """Also for a test that only ever gave one result."""
    if len(predicted.keys) == 1:
        is_positive = is_plainly_positive(predicted.keys[0])
        if entry.predicted_positive or entry.predicted_negative:
            is_named = any(
                map(predicted.find, [*entry.predicted_positive, *entry.predicted_negative])
            )
            is_positive = is_named == bool(entry.predicted_positive)
        return [predicted.names, []] if is_positive else [[], predicted.names]
    if (key := predicted.plain_positive) is None:
        answers = class_answers(predicted, "predicted_positive")
        raise Refusal(ask("choose_predicted_positive", predicted.column.field, answers))
    return _sides(predicted, [key], [], "predicted_positive")


def _require_common_class(data: Dataset, labels: Classes, predictions: Classes) -> None:
    true, predicted = data.used(labels.codes), data.used(predictions.codes)
    if not (true == predicted).any() and not np.isin(true, predicted).any():
        raise predictions.column.refuse("no_common_class", int(predictions.is_present.argmax()))


def _positive_like(main: Dataset, labels: Classes) -> str | None:
    """The main data's positive class. Other words pass unasked only if both pairs are plain."""
    main_keys = list(map(fold, main.classes(LABELS).classes))
    is_plain = plain_positive(main_keys) == fold(main.positive or "")
    return None if is_plain and plain_positive(labels.keys) else main.positive
