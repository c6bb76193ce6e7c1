# Writes answers.json: a made-up study, and what glm, rms, logistf, pROC and PropCIs say about it.
# Run from this folder with `Rscript make_answers.R`; conda-forge has R and all these packages.
suppressMessages({library(pROC); library(rms); library(logistf); library(PropCIs)})
set.seed(20270104)

n <- 150
y <- rbinom(n, 1, 0.4)
gaps <- function(x, count) replace(x, sample(n, count), NA)
study <- data.frame(
  y = y,
  crp = round(exp(rnorm(n, 1 + 0.8 * y)), 2) + 0.01,
  albumin = gaps(round(rnorm(n, 4 - 0.3 * y, 0.5), 1), 12),
  age = gaps(round(rnorm(n, 55 + 4 * y, 11)), 7),
  site = sample(c("north", "east", "south"), n, TRUE, c(0.5, 0.3, 0.2)),
  rash = y * rbinom(n, 1, 0.15),
  quick = rbinom(n, 1, ifelse(y == 1, 0.85, 0.35)),
  slow = rbinom(n, 1, ifelse(y == 1, 0.7, 0.1))
)

curve <- function(rows, name) {
  roc(rows$y, rows[[name]] * if (name == "albumin") -1 else 1, levels = c(0, 1), direction = "<")
}
marker <- function(name) {
  rows <- study[!is.na(study[[name]]), ]
  values <- split(rows[[name]], rows$y)
  summary <- function(x) c(unname(quantile(x, 1:3 / 4)), mean(x), sd(x))
  test <- if (name != "crp") roc.test(curve(rows, name), curve(rows, "crp"), method = "delong")
  list(
    n = nrow(rows), auc = as.numeric(ci.auc(curve(rows, name)))[c(2, 1, 3)],
    p_value = suppressWarnings(wilcox.test(values[["1"]], values[["0"]])$p.value),
    positives = summary(values[["1"]]), negatives = summary(values[["0"]]),
    against_crp = test$p.value
  )
}

complete <- na.omit(study)
complete$site <- factor(complete$site, c("north", "east", "south"))
exact <- glm.control(epsilon = 1e-14)
fit <- function(formula, rows = complete) glm(formula, binomial, rows, control = exact)
whole <- y ~ log2(crp) + albumin + age + site
model <- fit(whole)
lesser <- fit(y ~ albumin + age)
validated <- validate(lrm(whole, complete, x = TRUE, y = TRUE), B = 2000)
area <- function(y, p) as.numeric(auc(y, p, levels = c(0, 1), direction = "<"))
folds <- replicate(40, {
  fold <- ave(complete$y, complete$y, FUN = function(own) sample(seq_along(own) %% 10))
  sapply(0:9, function(k) {
    area(complete$y[fold == k], predict(fit(whole, complete[fold != k, ]), complete[fold == k, ]))
  })
})
early <- seq_len(nrow(complete)) <= 80
later <- predict(fit(whole, complete[early, ]), complete[!early, ], type = "response")

strict <- logistf.control(maxit = 1000, lconv = 1e-12, gconv = 1e-12, xconv = 1e-12)
firth <- logistf(y ~ crp + rash, study, control = strict, pl = FALSE)

paired <- function(rows) {
  first <- rows$quick == rows$y
  second <- rows$slow == rows$y
  b <- sum(first & !second)
  c <- sum(!first & second)
  c(scoreci.mp(c, b, nrow(rows), 0.95)$conf.int, binom.test(b, b + c)$p.value)
}

answers <- list(
  made_with = sapply(c("stats", "rms", "logistf", "pROC", "PropCIs"), \(p) paste(p, packageVersion(p))),
  study = as.list(study),
  markers = sapply(c("crp", "albumin", "age"), marker, simplify = FALSE),
  model = list(
    n = nrow(complete), coefficients = unname(coef(model)),
    se = unname(sqrt(diag(vcov(model)))), p_values = unname(summary(model)$coefficients[, 4]),
    low = unname(exp(confint.default(model)[, 1])),
    site_alone = unname(exp(coef(fit(y ~ site))))[2:3],
    probabilities = unname(fitted(model)), auc = area(complete$y, fitted(model)),
    nagelkerke = unname(lrm(whole, complete)$stats["R2"]),
    added_p = anova(lesser, model, test = "LRT")[2, "Pr(>Chi)"],
    auc_without = area(complete$y, fitted(lesser)),
    corrected = validated["Dxy", "index.corrected"] / 2 + 0.5, cross_validated = mean(folds),
    later_probabilities = unname(later), later_auc = area(complete$y[!early], later)
  ),
  firth = list(
    coefficients = unname(coef(firth)), se = unname(sqrt(diag(vcov(firth)))),
    rash_p = logistftest(firth, test = ~ rash - 1, control = strict)$prob
  ),
  tests = list(
    sensitivity = paired(study[y == 1, ]), specificity = paired(study[y == 0, ]),
    accuracy = paired(study)
  )
)
lines <- sapply(names(answers), function(key) {
  sprintf('"%s": %s', key, jsonlite::toJSON(answers[[key]], digits = 12, auto_unbox = TRUE, na = "null", null = "null"))
})
writeLines(c("{", paste(lines, collapse = ",\n"), "}"), "answers.json")
