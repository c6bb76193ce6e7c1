# Writes answers.json: made-up data, and what pROC and R's own tests say about it.
# Run from this folder with `Rscript make_answers.R` (Debian: r-cran-proc, r-cran-jsonlite).
suppressMessages(library(pROC))
set.seed(20270102)

made_up <- function(positives, negatives, shift, digits, direction = "higher") {
  labels <- sample(rep(c(1, 0), c(positives, negatives)))
  sign <- if (direction == "higher") 1 else -1
  scores <- round(sign * (rnorm(length(labels)) + shift * labels), digits)
  curve <- roc(labels, scores, levels = c(0, 1), direction = if (sign > 0) "<" else ">")
  best <- coords(curve, "best", best.method = "youden", ret = c("sensitivity", "specificity"))
  partial <- function(correct) {
    as.numeric(auc(curve, partial.auc = c(1, 0.8), partial.auc.correct = correct))
  }
  list(
    labels = labels, scores = scores, direction = direction,
    auc = as.numeric(auc(curve)),
    variance = var(curve),
    delong_90 = as.numeric(ci.auc(curve, conf.level = 0.9))[c(1, 3)],
    p_value = suppressWarnings(wilcox.test(scores[labels == 1], scores[labels == 0])$p.value),
    partial_raw = partial(FALSE),
    partial_mcclish = suppressWarnings(partial(TRUE)),
    best_sensitivity = I(best$sensitivity), best_specificity = I(best$specificity),
    bootstrap_95 = as.numeric(ci.auc(curve, method = "bootstrap", boot.n = 4000, progress = "none"))[c(1, 3)]
  )
}

answers <- list(
  made_with = paste("pROC", packageVersion("pROC")),
  curves = list(
    small_without_ties = made_up(9, 14, 1, 6),
    largest_exact_test = made_up(49, 49, 0.6, 7),
    smallest_normal_test = made_up(50, 20, 0.8, 7),
    ratings = made_up(60, 90, 1.2, 0),
    rare_positives = made_up(8, 200, 1.5, 2),
    lower_is_positive = made_up(45, 70, 1, 1, "lower"),
    nearly_perfect = made_up(40, 40, 3, 3),
    worse_than_chance = made_up(35, 50, -0.5, 2)
  )
)

y <- rep(c(1, 0, 0), 30)
group <- rep(c("north", "south"), c(36, 54))
a <- round(rnorm(90) + 1.4 * y, 1)
b <- round(a + rnorm(90) * 1.5, 1)
curve_of <- function(scores, rows = TRUE) roc(y[rows], scores[rows], levels = c(0, 1), direction = "<")
paired <- roc.test(curve_of(a), curve_of(b), method = "delong")
answers$comparison <- list(
  columns = list(y = y, a = a, b = b, group = group),
  paired_p = paired$p.value, paired_95 = as.numeric(paired$conf.int),
  independent_p = roc.test(curve_of(a, group == "north"), curve_of(a, group == "south"), paired = FALSE)$p.value
)

planned <- function(auc, power, ratio, confidence) {
  needed <- power.roc.test(auc = auc, power = power, kappa = ratio, sig.level = 1 - confidence)
  list(
    inputs = list(auc = auc, power = power, ratio = ratio, confidence = confidence),
    positives = needed$ncases, negatives = needed$ncontrols
  )
}
answers$sample_sizes <- list(planned(0.65, 0.9, 4, 0.95), planned(0.9, 0.8, 0.5, 0.99), planned(0.55, 0.5, 1, 0.9))

writeLines(jsonlite::toJSON(answers, digits = NA, auto_unbox = TRUE, na = "null", pretty = TRUE), "answers.json")
