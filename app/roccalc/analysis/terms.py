"""A model's terms: how each column enters it, learned on one Dataset and applied to any."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from roccalc.analysis import scored
from roccalc.data.dataset import UNNAMED_SCORE, Dataset, NumberColumn
from roccalc.data.names import fold, in_natural_order
from roccalc.data.numerals import serialize_number
from roccalc.data.roles import PREDICTORS
from roccalc.errors import Answer, Details, Message, Problem, Refusal
from roccalc.stats.sweep import Floats

MOST_CATEGORIES = 30


@dataclass(frozen=True)
class Predictor:
    """Of `categories` the first is the reference, and each other is a term."""

    name: str
    title: str
    is_log: bool
    categories: tuple[str, ...]

    def values(self, data: Dataset, column: NumberColumn) -> Iterator[Floats]:
        """For each term, in the rows in use."""
        values = data.used(column.values)
        if self.categories:
            found = {
                fold(word): value
                for value, word in _category_words(self.name, column, values).items()
            }
            for key in found.keys() - set(map(fold, self.categories)):
                word = column.words.get(found[key], key)
                raise _refusal(Problem("new_category", {"name": self.name, "value": word}))
            yield from (1.0 * (values == found.get(fold(word))) for word in self.categories[1:])
        elif column.is_all_words:
            raise _refusal(Problem("words_in_one_table", {"name": self.name}))
        elif not self.is_log:
            yield values
        elif (lowest := float(values.min())) > 0:
            yield np.log2(values)
        else:
            remedy = Answer("log_columns", self.name, Message("without_logarithm"))
            details: Details = {"name": self.name, "value": lowest}
            raise Refusal(Problem("no_logarithm", details, field="log_columns", answers=(remedy,)))


def learn(data: Dataset, logs: Collection[str], categories: Collection[str]) -> list[Predictor]:
    columns, predictors = data.all_numbers(PREDICTORS), []
    for column, title in zip(columns, scored.display_names(columns), strict=True):
        name, values = column.name or UNNAMED_SCORE, data.used(column.values)
        if values.min() == values.max():
            raise _refusal(Problem("constant_column", {"name": name}))
        is_category = column.is_all_words or name in categories
        words = _in_order(data, name, column) if is_category else ()
        predictors.append(Predictor(name, title, name in logs and not is_category, words))
    return predictors


def owners(predictors: list[Predictor]) -> list[str]:
    """The name of each term's column."""
    return [each.name for each in predictors for _ in range(max(len(each.categories) - 1, 1))]


def values_of(predictors: list[Predictor], data: Dataset) -> list[Floats]:
    """A second table may have its columns in another order, and its categories in other codes."""
    columns = {fold(c.name or UNNAMED_SCORE): c for c in data.all_numbers(PREDICTORS)}
    if len(predictors) == len(columns) == 1:
        columns = {fold(predictors[0].name): next(iter(columns.values()))}
    if columns.keys() != {fold(predictor.name) for predictor in predictors}:
        names = tuple(column.name or UNNAMED_SCORE for column in columns.values())
        raise Refusal(Problem("other_columns", {"names": names}, field="validation"))
    return [term for p in predictors for term in p.values(data, columns[fold(p.name)])]


def _in_order(data: Dataset, name: str, column: NumberColumn) -> tuple[str, ...]:
    """The most frequent first, then the others sorted."""
    values = data.used(column.values)
    sizes = {
        word: int(np.sum((values == value) * (1 if data.counts is None else data.counts)))
        for value, word in _category_words(name, column, values).items()
    }
    words = in_natural_order(sizes)
    for word in words:
        if sizes[word] == 1:
            raise _refusal(Problem("lone_category", {"name": name, "value": word}))
    reference = max(words, key=sizes.__getitem__)
    return reference, *(word for word in words if word != reference)


def _category_words(name: str, column: NumberColumn, values: Floats) -> Mapping[float, str]:
    distinct = np.unique(values)
    if len(distinct) > MOST_CATEGORIES:
        remedy = Answer("category_columns", name, Message("take_back"))
        details: Details = {"name": name, "count": len(distinct)}
        raise _refusal(Problem("too_many_categories", details, answers=(remedy,)))
    return {v: column.words.get(v) or serialize_number(v) for v in distinct.tolist()}


def _refusal(problem: Problem) -> Refusal:
    return Refusal(replace(problem, field=PREDICTORS.column_field))
