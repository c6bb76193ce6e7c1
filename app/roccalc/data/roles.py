"""What a column is for. Fields, column selection, links and the library all derive from this."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto

from roccalc import limits


class Kind(Enum):
    """What a role's cells mean, and so how they are found, read and checked."""

    # The truth, in exactly two classes of which one is positive.
    OUTCOME = auto()
    # The truth, in any number of classes.
    TRUE_CLASSES = auto()
    # In the same words as the truth.
    PREDICTED_CLASSES = auto()
    GROUPS = auto()
    # A name of its own for each row.
    NAMES = auto()
    # Numbers with a direction.
    SCORES = auto()
    PROBABILITIES = auto()
    # One column for each true class, found by its heading.
    CLASS_SCORES = auto()
    NUMBERS = auto()
    # Whole numbers that are data in their own right.
    COUNTS = auto()
    # How many cases each row stands for.
    FREQUENCIES = auto()


TRUTH = (Kind.OUTCOME, Kind.TRUE_CLASSES)
WORDS = (*TRUTH, Kind.PREDICTED_CLASSES, Kind.GROUPS, Kind.NAMES)
DIRECTED = (Kind.SCORES, Kind.PROBABILITIES)


@dataclass(frozen=True)
class Role:
    """Roles of one `name` hold the same data, so that it can go on to another calculator.

    `name` is also the field for a list of values, and `column_field` the one for a heading.
    """

    name: str
    kind: Kind
    column_field: str
    description: str
    takes_list: bool = False
    is_many: bool = False
    is_required: bool = True
    # Folded headings, or their stems, by which the column is found without a question.
    headings: tuple[str, ...] = ()
    # Of many columns or groups: what they are called when there are too many, and the most.
    limit: tuple[str, int] = ("curves", limits.CURVES)
    # A gap in one of many columns leaves the row to the others.
    keeps_own_rows: bool = False
    # The values count, and not only their order.
    needs_sizes: bool = False
    # Words are categories, which have no order, and no column has a direction.
    takes_categories: bool = False


Roles = tuple[Role, ...]

LABELS = Role("labels", Kind.OUTCOME, "label_column", "The true class", takes_list=True)
CLASS_LABELS = replace(LABELS, kind=Kind.TRUE_CLASSES)
PREDICTIONS = Role(
    "predictions",
    Kind.PREDICTED_CLASSES,
    "prediction_column",
    "The predicted class",
    takes_list=True,
)
SCORE = Role("scores", Kind.SCORES, "score_column", "The score", takes_list=True)
SCORES = replace(SCORE, column_field="score_columns", is_many=True)
MARKERS = replace(SCORES, limit=("markers", limits.MARKERS), keeps_own_rows=True, needs_sizes=True)
PREDICTORS = replace(
    SCORES,
    description="The markers and other predictors",
    limit=("terms", limits.TERMS),
    needs_sizes=True,
    takes_categories=True,
)
TESTS = Role(
    "tests",
    Kind.PREDICTED_CLASSES,
    "prediction_columns",
    "The results of yes/no tests",
    is_many=True,
    limit=("tests", limits.CURVES),
)
PROBABILITY = replace(SCORE, kind=Kind.PROBABILITIES, description="The predicted probability")
CLASS_SCORES = Role(
    "class_scores", Kind.CLASS_SCORES, "class_columns", "Each class's score", is_many=True
)
GROUPS = Role("groups", Kind.GROUPS, "group_column", "The independent group", is_required=False)
FOLDS = Role(
    "folds",
    Kind.GROUPS,
    "fold_column",
    "The cross-validation fold",
    is_required=False,
    limit=("subsets", limits.CLASSES),
    headings=("fold", "kfold", "cvfold", "cv", "resample", "teilmenge"),
)
GRADES = Role(
    "grades",
    Kind.GROUPS,
    "grade_column",
    "The rating grade",
    is_required=False,
    limit=("subsets", limits.CLASSES),
    headings=("grade", "rating", "riskgrade", "riskclass", "risikoklasse", "derece"),
)
FREQUENCIES = Role(
    "counts", Kind.FREQUENCIES, "count_column", "The number of cases", is_required=False
)


def of_kind(roles: Iterable[Role], *kinds: Kind) -> list[Role]:
    return [role for role in roles if role.kind in kinds]


def with_own_rows(roles: Roles) -> tuple[str, ...]:
    return tuple(role.name for role in roles if role.keeps_own_rows)


def can_fill(given: Roles, wanted: Roles) -> bool:
    """Whether data that was read for `given` has all that `wanted` needs."""
    needed = {role.name for role in wanted if role.is_required}
    return bool(needed) and needed == {role.name for role in given if role.is_required}
