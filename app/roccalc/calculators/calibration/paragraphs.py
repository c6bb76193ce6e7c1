"""The paragraphs for a manuscript."""

from collections.abc import Iterator

from roccalc.analysis.calibration import CalibrationResult
from roccalc.calculators.calibration.words import RECALIBRATIONS
from roccalc.calculators.shared import sentences
from roccalc.report.phrases import Phrases
from roccalc.stats.backtest import HosmerLemeshow

# With fewer cases in a class, a calibration slope is too uncertain to act on.
FEW_FOR_CALIBRATION = 100
FEW_EXPECTED = 5


def methods(r: CalibrationResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield from sentences.outcome(r.subject, phrase)
    if marker := r.subject.marker:
        yield _("The predicted probabilities were those of %(name)s.", name=phrase.quoted(marker))
    if r.cases.direction == "lower":
        yield _("The probability of the positive class was taken as 1 minus the score.")
    yield _(
        "The calibration slope and intercept were estimated by logistic regression of the outcome "
        "on the logit of the predicted probability, with Wald intervals; for the intercept, the "
        "logit was an offset."
    )
    yield from (phrase.say(each) for each in r.notices if each.code == "certain_probabilities")
    yield _("The interval of the Brier score is Wilson’s, at an effective sample size.")
    if r.grades:
        yield _(
            "For each rating grade and for all together, the Jeffreys test and the exact binomial "
            "test assessed whether the mean predicted rate was too low (one-sided, without "
            "adjustment for the number of grades)."
        )
        yield _(
            "The Hosmer–Lemeshow test had one degree of freedom for each grade, as nothing was "
            "fitted to these data."
        )
    elif r.binning == "equal_count":
        yield _(
            "For the calibration plot, the observations were divided into groups of about equal "
            "size (k = %(count)s).",
            count=len(r.reliability),
        )
    else:
        yield _(
            "For the calibration plot, the observations were divided into equally wide ranges of "
            "probability (k = %(count)s).",
            count=len(r.reliability),
        )
    yield _("Intervals for proportions are Wilson score intervals.")
    if r.reports_net_benefit:
        yield _("Net benefit was calculated as by Vickers and Elkin (2006).")
    if r.validation_cases:
        yield _(
            "Recalibration was fitted in a separate derivation sample of %(total)s observations, "
            "and applied unchanged.",
            total=phrase.formats.count(r.validation_cases.total),
        )


def results(r: CalibrationResult, phrase: Phrases) -> Iterator[str]:
    _, formats, at = phrase.gettext, phrase.formats, r.at_threshold
    yield from sentences.sample(r.cases, r.subject, phrase)
    yield _(
        "The mean predicted probability was %(predicted)s and the observed rate %(observed)s.",
        predicted=formats.percent(r.mean_predicted),
        observed=formats.percent(r.observed),
    )
    yield from _back_test(r, phrase)
    line = _(
        "The calibration slope was %(slope)s and the intercept %(intercept)s.",
        slope=phrase.estimate(r.slope, r.confidence),
        intercept=phrase.estimate(r.intercept, r.confidence),
    )
    yield line if r.grades else phrase.cite(line, table="reliability", figure="reliability")
    brier = _(
        "The Brier score was %(brier)s, against %(baseline)s for predicting the observed rate "
        "for everyone.",
        brier=phrase.estimate(r.brier_interval, r.confidence),
        baseline=formats.fixed(r.baseline_brier),
    )
    yield phrase.cite(brier, table="summary")
    places = 3 if r.brier >= 0.1 else 5  # with rare events, a change lies in later digits
    for name, mended in (r.recalibrated or {}).items():
        yield _(
            "%(method)s changed the Brier score from %(before)s to %(after)s.",
            method=_(RECALIBRATIONS[name]),
            before=formats.fixed(r.brier, places),
            after=formats.fixed(mended.brier, places),
        )
    if r.is_threshold_given:
        benefit = _(
            "At a threshold probability of %(threshold)s, the net benefit was %(benefit)s, "
            "against %(everyone)s for treating all.",
            threshold=formats.exact(at.threshold),
            benefit=formats.fixed(at.net_benefit),
            everyone=formats.fixed(at.treat_all),
        )
        yield phrase.cite(benefit, figure="decision")


def cautions(r: CalibrationResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield _(
        "Calibration depends on how common the outcome is, and may differ in other populations "
        "or periods."
    )
    if r.grades:
        yield _(
            "The tests assume independent defaults. Defaults rise and fall together with the "
            "economy, so the p-values of a single period may be too small."
        )
        if any(g.cases * min(g.predicted, 1 - g.predicted) < FEW_EXPECTED for g in r.grades):
            yield _(
                "At least one grade had an expected count below five, so the Hosmer–Lemeshow test "
                "is approximate."
            )
    if (smaller := min(r.cases.positives, r.cases.negatives)) < FEW_FOR_CALIBRATION:
        yield _(
            "At least one class had few observations (n = %(count)s), so the estimates are "
            "imprecise.",
            count=smaller,
        )
    yield from sentences.complete_cases(r.cases.dropped, phrase)


def _back_test(r: CalibrationResult, phrase: Phrases) -> Iterator[str]:
    if not (r.grades and r.all_grades and r.hosmer_lemeshow):
        return
    _, formats, test = phrase.gettext, phrase.formats, r.hosmer_lemeshow
    yield _(
        "For all grades together, the Jeffreys test gave %(p)s.",
        p=formats.p_statement(r.all_grades.jeffreys_p),
    )
    failed = [grade for grade in r.grades if grade.name in (r.underestimated or ())]
    sentence = (
        _(
            "The predicted rate was significantly too low in %(count)s of the %(total)s grades.",
            count=len(failed),
            total=len(r.grades),
        )
        if failed
        else _("In no grade was the predicted rate significantly too low.")
    )
    yield phrase.cite(sentence, table="grades", figure="reliability")
    for grade in failed if len(failed) <= sentences.MOST_NAMED else ():
        yield _(
            "In %(name)s, the observed rate was %(observed)s against a predicted %(predicted)s "
            "(Jeffreys test, %(p)s).",
            name=phrase.quoted(grade.name),
            observed=phrase.value(grade.observed, "percent"),
            predicted=formats.percent(grade.predicted),
            p=formats.p_statement(grade.jeffreys_p),
        )
    yield hosmer_lemeshow(test, phrase)


def hosmer_lemeshow(test: HosmerLemeshow, phrase: Phrases) -> str:
    return phrase.gettext(
        "The Hosmer–Lemeshow test gave χ²(%(df)s) = %(value)s, %(p)s.",
        df=test.degrees_of_freedom,
        value="∞" if test.chi_square is None else phrase.formats.fixed(test.chi_square, 2),
        p=phrase.formats.p_statement(test.p_value),
    )
