"""The four prices in a sentence."""

from roccalc.report.names import CELLS
from roccalc.report.phrases import Phrases
from roccalc.stats.thresholds import Costs


def prices(costs: Costs, phrase: Phrases) -> str:
    _ = phrase.gettext
    each = {cell: phrase.formats.exact(getattr(costs, cell)) for cell in CELLS}
    if not costs.tp and not costs.tn:
        return _("A false negative had a cost of %(fn)s and a false positive of %(fp)s.", **each)
    return _(
        "A false negative had a cost of %(fn)s, a false positive of %(fp)s, a true positive of "
        "%(tp)s and a true negative of %(tn)s.",
        **each,
    )
