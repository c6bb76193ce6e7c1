"""The group table and the accuracy table of a paper, for many markers at once."""

from datetime import date

from pydantic import Field

from roccalc import limits
from roccalc.analysis import markers
from roccalc.analysis.markers import MarkersResult
from roccalc.calculators.markers.report import DESCRIPTION
from roccalc.calculators.markers.words import WORDS
from roccalc.calculators.shared.auc_interval import AucOptions
from roccalc.calculators.shared.fields import ColumnName, ColumnNames, Confidence, Thresholds
from roccalc.calculators.shared.record import Calculator, Study
from roccalc.data.roles import FREQUENCIES, LABELS, MARKERS
from roccalc.errors import check_size, past_limit
from roccalc.report.languages import N_


class MarkersOptions(AucOptions):
    """Without `score_columns`, all columns but the labels are markers."""

    thresholds: Thresholds = Field(
        [],
        description="Cut-offs beside `score_columns`, or entries `column=cut-off`. "
        "A marker without one gets Youden's.",
    )
    reference_column: ColumnName = Field(
        None, description="The marker with which all others are compared."
    )
    plotted_columns: ColumnNames = Field(
        [], description="The markers of the curves and dot plots. By default the six best."
    )
    confidence: Confidence = 0.95


def _analyse(study: Study[MarkersOptions]) -> MarkersResult:
    options = study.options
    if len(options.plotted_columns) > limits.CURVES:
        raise past_limit("curves", limits.CURVES, "plotted_columns")
    values = sum(map(len, study.data.all_numbers(MARKERS)))
    check_size("marker_values", values, limits.MARKER_VALUES, MARKERS.column_field)
    return markers.analyse(
        study.data,
        thresholds=options.thresholds,
        reference=options.reference_column,
        plotted=options.plotted_columns,
        confidence=options.confidence,
        auc_interval=options.auc_interval,
    )


CALCULATOR = Calculator(
    id="markers",
    title=N_("Diagnostic accuracy of several markers"),
    summary=N_(
        "Drop your study file to get each marker’s AUC, cut-off, sensitivity and specificity, "
        "with the tables, figures and paragraphs for a paper."
    ),
    starts_from="study",
    article_date=date(2027, 1, 4),
    roles=(LABELS, MARKERS, FREQUENCIES),
    options=MarkersOptions,
    analyse=_analyse,
    description=DESCRIPTION,
    words=WORDS,
    example={
        "table": "Status; Alpha; Beta; Gamma\n"
        "1; 12.4; 88; 3.1\n1; 9.6; 71; 2.2\n1; 8.8; NA; 4.0\n1; 7.5; 94; 1.6\n"
        "1; 7.1; 52; 2.9\n1; 6.3; 67; 3.6\n1; 5.8; 79; 1.9\n1; 5.2; 45; 2.5\n"
        "1; 4.4; 83; 3.3\n1; 3.6; 60; 1.2\n1; 10.9; 74; 2.7\n"
        "0; 6.0; 49; 2.4\n0; 4.9; 63; 1.5\n0; 4.6; 38; 3.4\n0; 4.1; 72; 2.0\n"
        "0; 3.8; NA; 2.8\n0; 3.3; 55; 1.1\n0; 3.0; 41; 3.0\n0; 2.7; 66; 1.8\n"
        "0; 2.2; 34; 2.6\n0; 1.9; 58; 1.3\n0; 5.5; 47; 2.1"
    },
    related=("combine", "roc-auc", "compare-curves", "sample-size"),
)
