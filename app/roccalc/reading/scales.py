"""Ordered words, such as low, medium and high, to their ranks."""

import re
from collections.abc import Collection, Sequence
from itertools import product

from roccalc.data.names import fold, in_natural_order
from roccalc.reading.labels import plain_positive, unaccented

MOST_WORDS = 30

# From low to high. The words of one step stand between slashes. Folded, without accents.
SCALES = (
    "very low/cok dusuk/sehr niedrig/sehr gering, low/dusuk/niedrig/gering,"
    " medium/intermediate/moderate/middle/mid/orta/mittel/massig/intermediar,"
    " high/yuksek/hoch, very high/cok yuksek/sehr hoch",
    "none/no/absent/normal/yok/kein/keine, minimal, mild/slight/hafif/leicht/leichtgradig,"
    " moderate/orta/mittel/massig/moderat/mittelschwer/mittelgradig,"
    " severe/marked/agir/siddetli/ciddi/schwer/stark/schwergradig/hochgradig,"
    " very severe/cok agir/cok siddetli/sehr schwer, critical/kritik/kritisch",
    "-/0/negative/neg/negatif/negativ, trace/eser/spur/(+)/±, +/1+/+1, ++/2+/+2, +++/3+/+3,"
    " ++++/4+/+4",
    "negative/negatif/negativ,"
    " equivocal/borderline/indeterminate/supheli/sinirda/grenzwertig/fraglich,"
    " weakly positive/zayif pozitif/schwach positiv, positive/pozitif/positiv,"
    " strongly positive/kuvvetli pozitif/stark positiv",
    "never/hicbir zaman/asla/nie, rarely/nadiren/selten, sometimes/bazen/manchmal,"
    " often/sik/siklikla/oft/haufig, always/her zaman/immer",
)
_STEPS = [
    {word: step for step, words in enumerate(scale.split(", ")) for word in words.split("/")}
    for scale in SCALES
]
_ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5, "vi": 6}
_grade = re.compile(r"([0-9]|i{1,3}|iv|vi?) ?([a-d]?)").fullmatch
# Credit ratings, as in AA+ or Baa1, from the safest on.
_RATINGS = ("aaa", "aa", "a", "bbb", "baa", "bb", "ba", "b", "ccc", "caa", "cc", "ca", "c", "d")
_NOTCHES = ("+", "1", "", "2", "-", "3")
_RATING_STEPS = {
    letters + notch: step for step, (letters, notch) in enumerate(product(_RATINGS, _NOTCHES))
}


def proposed_order(names: Collection[str]) -> list[str]:
    """For the question. By their letters, ratings would run A, AA, AAA, B."""
    if all(fold(name) in _RATING_STEPS for name in names):
        return sorted(names, key=lambda name: _RATING_STEPS[fold(name)])
    return in_natural_order(names)


def known_ranks(keys: Collection[str]) -> dict[str, float] | None:
    """For folded words. Grades keep their numbers, so 3, 4a and 4b are 3, 4.1 and 4.2."""
    if positive := plain_positive(keys):
        return {key: 2.0 if key == positive else 1.0 for key in keys}
    grades = {key: _grade_of(key) for key in keys}
    if None not in grades.values() and len(set(grades.values())) == len(keys):
        return {key: float(grade or 0) for key, grade in grades.items()}
    for steps in _STEPS:
        found = {
            key: steps.get(re.sub(r"(?<=\w)[_-](?=\w)", " ", unaccented(key)), -1) for key in keys
        }
        if -1 not in found.values() and len(set(found.values())) == len(keys):
            return _counted(sorted(keys, key=found.__getitem__))
    return None


def given_ranks(keys: Collection[str], order: Sequence[str]) -> dict[str, float] | None:
    """`order` may list the words of several columns, one column after the other."""
    given = list(map(fold, order))
    runs = (given[start : start + len(keys)] for start in range(len(given)))
    own = next((run for run in runs if set(run) == set(keys)), None)
    own = own or [key for key in given if key in keys]
    if sorted(own) != sorted(keys):
        return None
    known = known_ranks(keys)
    return known if known and own == sorted(known, key=known.__getitem__) else _counted(own)


def _counted(keys: list[str]) -> dict[str, float]:
    return {key: float(rank) for rank, key in enumerate(keys, 1)}


def _grade_of(key: str) -> float | None:
    if not (parts := _grade(key)):
        return None
    number, letter = _ROMAN.get(parts[1], parts[1]), parts[2]
    return float(f"{number}.{' abcd'.index(letter or ' ')}")
