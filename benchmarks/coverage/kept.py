"""The named methods that miss their goal and stay, by the start of their rows' names."""

KEPT = {
    "AUC and Gini": "Newcombe’s, which assumes equal spread and still covers best",
    "AUC, `newcombe`": "Newcombe’s, on request",
    "AUC, `delong`": "DeLong’s, on request, as in pROC",
    "AUC, `hanley_mcneil`": "Hanley and McNeil’s, on request",
    "`bootstrap`": "the percentile bootstrap, on request",
    "Apparent Youden": "for comparison: what `in_new_cases` corrects",
    "Apparent AUC": "for comparison: what cross-validation corrects",
    "Apparent s": "Wilson’s, as everywhere; the rate in new cases stands beside it",
    "Mann–Whitney": "it tests equal distributions, which these are not",
    "Difference of paired AUCs": "DeLong’s, as in pROC",
    "Test of two": "DeLong’s, as in pROC",
    "Test of three": "DeLong’s, with Holm’s correction or as chi-square",
    "Kappa": "Fleiss, Cohen and Everitt’s",
    "Many classes: quadratic kappa": "Fleiss, Cohen and Everitt’s",
    "Optimism-corrected AUC": "Harrell’s, which reviewers ask for; the cross-validated AUC leads",
    "Added value": "the likelihood-ratio test, as in R",
    "Value beyond": "the likelihood-ratio test, as in R",
    "Hosmer–Lemeshow": "Pearson’s chi-square, which needs a few expected defaults in each grade",
}
