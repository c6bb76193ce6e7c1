"""The works that the paragraphs cite by author and year, for a Word report's list of references."""

import re

# By the first author and the year, which stand within a few words of each other in any language.
WORKS = {
    ("Buderer", 1996): "Buderer NM. Statistical methodology: I. Incorporating the prevalence of "
    "disease into the sample size calculation for sensitivity and specificity. Academic Emergency "
    "Medicine. 1996;3(9):895–900.",
    ("DeLong", 1988): "DeLong ER, DeLong DM, Clarke-Pearson DL. Comparing the areas under two or "
    "more correlated receiver operating characteristic curves: a nonparametric approach. "
    "Biometrics. 1988;44(3):837–845.",
    ("Firth", 1993): "Firth D. Bias reduction of maximum likelihood estimates. Biometrika. "
    "1993;80(1):27–38.",
    ("Hand", 2001): "Hand DJ, Till RJ. A simple generalisation of the area under the ROC curve for "
    "multiple class classification problems. Machine Learning. 2001;45(2):171–186.",
    ("Hanley", 1982): "Hanley JA, McNeil BJ. The meaning and use of the area under a receiver "
    "operating characteristic (ROC) curve. Radiology. 1982;143(1):29–36.",
    ("Harrell", 1996): "Harrell FE Jr, Lee KL, Mark DB. Multivariable prognostic models: issues in "
    "developing models, evaluating assumptions and adequacy, and measuring and reducing errors. "
    "Statistics in Medicine. 1996;15(4):361–387.",
    ("McClish", 1989): "McClish DK. Analyzing a portion of the ROC curve. Medical Decision Making. "
    "1989;9(3):190–195.",
    ("Newcombe", 1998): "Newcombe RG. Interval estimation for the difference between independent "
    "proportions: comparison of eleven methods. Statistics in Medicine. 1998;17(8):873–890.",
    ("Newcombe", 2006): "Newcombe RG. Confidence intervals for an effect size measure based on the "
    "Mann–Whitney statistic. Part 2: asymptotic methods and evaluation. Statistics in Medicine. "
    "2006;25(4):559–573.",
    ("Obuchowski", 2004): "Obuchowski NA, Lieber ML, Wians FH Jr. ROC curves in Clinical "
    "Chemistry: uses, misuses, and possible solutions. Clinical Chemistry. 2004;50(7):1118–1125.",
    ("Tango", 1998): "Tango T. Equivalence test and confidence interval for the difference in "
    "proportions for the paired-sample design. Statistics in Medicine. 1998;17(8):891–908.",
    ("Vickers", 2006): "Vickers AJ, Elkin EB. Decision curve analysis: a novel method for "
    "evaluating prediction models. Medical Decision Making. 2006;26(6):565–574.",
}


def cited_in(text: str) -> list[str]:
    return [
        work
        for (author, year), work in WORKS.items()
        if re.search(rf"\b{author}[^\d.]{{0,40}}\.?,? ?\(?{year}\b", text)
    ]
