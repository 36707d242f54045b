# Write the inputs in tests/fixtures/calibration/ and what R's glm makes of them.
# Run from the project's root, with base R alone: Rscript tools/calibration_fixtures.R
# Then run tools/net_benefit_fixtures.py, which reads the same inputs.

folder <- "tests/fixtures/calibration"
set.seed(9)

# Made-up outcomes, with predictions that distort their true log-odds.
simulated <- function(n, centre, shift, stretch, digits = 8) {
  truth <- rnorm(n, centre, 1.5)
  data.frame(
    y_true = rbinom(n, 1, plogis(truth)),
    y_prob = round(plogis(shift + stretch * truth), digits)
  )
}
cases <- list(
  too_extreme = simulated(80, -1, 0, 2),
  too_high = simulated(120, -3, 2, 0.7),
  reversed = simulated(40, 0, 0, -1),
  tied = simulated(100, 0, 0, 0.5, digits = 1),
  small = simulated(10, 0, 0, 1),
  rounded_to_0_and_1 = simulated(150, 0, 0, 4, digits = 2)
)
inputs <- do.call(rbind, Map(cbind, case = names(cases), cases))
write.csv(inputs, file.path(folder, "inputs.csv"), row.names = FALSE, quote = FALSE)

biopsies <- read.delim("data/BreastCancer_predict.txt")
cases$biopsies <- data.frame(
  y_true = as.integer(biopsies$y_true == "malignant"),
  y_prob = biopsies$prediction_probability
)

# The last coefficient, with the wider of Wald's interval and the robust t interval.
wider <- function(model, t) {
  last <- length(coef(model))
  scores <- model.matrix(model) * residuals(model, "response")
  robust <- vcov(model) %*% crossprod(scores) %*% vcov(model)
  margin <- max(qnorm(0.975) * sqrt(vcov(model)[last, last]), t * sqrt(robust[last, last]))
  coef(model)[last] + c(0, -margin, margin)
}

fit <- function(rows) {
  inside <- subset(rows, y_prob > 0 & y_prob < 1)
  tight <- glm.control(epsilon = 1e-14, maxit = 100)
  fixed <- glm(y_true ~ offset(qlogis(y_prob)), binomial, inside, control = tight)
  free <- glm(y_true ~ qlogis(y_prob), binomial, inside, control = tight)
  t <- qt(0.975, min(table(rows$y_true)) - 1)
  values <- c(wider(fixed, t), wider(free, t), mean((rows$y_prob - rows$y_true)^2))
  names(values) <- c(
    "intercept", "intercept_low", "intercept_high", "slope", "slope_low", "slope_high",
    "brier"
  )
  signif(values, 10)
}
results <- data.frame(case = names(cases), t(sapply(cases, fit)))
write.csv(results, file.path(folder, "glm.csv"), row.names = FALSE, quote = FALSE)
cat(R.version.string, "\n")
