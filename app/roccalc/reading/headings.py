"""What a heading says, by its whole words: "prediabetes" is no prediction."""

import re

from roccalc.data.names import fold
from roccalc.reading.cells import could_head_a_column

_PREDICTION = re.compile(
    r"y?(preds?|hat)|predict(ed|ions?)?|guess(ed)?|called|tahmin\w*|öngörü\w*"
    r"|vorher(sage|gesagt)\w*|prognostiziert\w*"
)
_TRUTH = re.compile(
    r"y?true|truth|actual|gold|goldstandard|reference|observed|gerçek|altin|referans"
    r"|wahre?|wahrheit|tatsächlich\w*|referenz(standard)?"
)
# What usually settles a diagnosis. Only the headings' owner can say whether it did here.
_STANDARD = re.compile(r"biops\w*|biyopsi|histo(lo|pat)\w*|path?olo\w*|culture|kültür|kultur")
_LABEL = re.compile(
    r"labels?|class|outcome|status|target|event|diagnos\w*|dx|response|default|y"
    r"|died|dea(d|th)|mortalit\w*|diseased?|exitus|ölüm|verstorben"
    r"|etiket\w*|sinif\w*|sonu[çc]u?|durumu?|tani(si)?|\w*(klasse|ergebnis|befund|status|diagnose)"
)
_SCORE = re.compile(
    r"\w*scores?|proba?|probs|probabilit\w*|risk|marker\w*|values?|rating|grade|points?|pd?"
    r"|puani?|skoru?|olasili\w*|değeri?|ölçümü?|\w*(wert|punkte|wahrscheinlichkeit)"
)


def names_prediction(heading: str) -> bool:
    return _has(_PREDICTION, heading) and not _has(_TRUTH, heading)


def names_truth(heading: str) -> bool:
    return _has(_TRUTH, heading) and not _has(_PREDICTION, heading)


def names_reference_standard(heading: str) -> bool:
    return names_truth(heading) or _has(_STANDARD, heading)


def names_labels(heading: str) -> bool:
    return _has(_LABEL, heading) or names_reference_standard(heading)


def names_scores(heading: str) -> bool:
    return _has(_SCORE, heading) or _has(_PREDICTION, heading)


def heads_despite_its_class(above_numbers: str, *, is_spelled_alike: bool) -> bool:
    """A first row whose label is a class is a case, and its word a mistyped score.

    Not so "case, score", nor "Hasta, CRP" above nothing but "hasta".
    """
    is_name = could_head_a_column(above_numbers) and len(above_numbers) > 2
    return names_scores(above_numbers) or (is_name and not is_spelled_alike)


def _has(word: re.Pattern[str], heading: str) -> bool:
    parted = re.sub(r"(?<=[a-zäöüçğış])(?=[A-ZÄÖÜÇĞİŞ])", " ", heading)
    return any(map(word.fullmatch, re.findall(r"[^\W\d_]+", fold(parted))))
