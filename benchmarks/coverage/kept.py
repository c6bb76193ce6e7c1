"""The named methods that miss their goal and stay, by the start of their rows' names."""

KEPT = {
    "AUC and Gini": "Newcombe’s, which assumes equal spread and still covers best",
    "AUC, `newcombe`": "Newcombe’s, on request",
    "AUC, `delong`": "DeLong’s, on request, as in pROC",
    "AUC, `hanley_mcneil`": "Hanley and McNeil’s, on request",
    "`bootstrap`": "the percentile bootstrap, on request, as in pROC",
    "Apparent": "the usual figure, beside which the one for new cases is shown",
    "Mann–Whitney": "it tests equal distributions, which these are not",
    "Difference of paired AUCs": "DeLong’s, as in pROC",
    "Test of two": "DeLong’s, as in pROC",
    "Test of three": "DeLong’s",
    "Kappa": "Fleiss, Cohen and Everitt’s",
    "Many classes: quadratic kappa": "Fleiss, Cohen and Everitt’s",
    "Optimism-corrected AUC": "Harrell’s, which reviewers ask for; the cross-validated AUC leads",
    "Added value": "the likelihood-ratio test",
}
