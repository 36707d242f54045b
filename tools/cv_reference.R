# Store mlr3inferr's corrected t interval for repeated 5-fold cross-validation of simulated data.
# Run from the project's root: Rscript tools/cv_reference.R

suppressPackageStartupMessages({ library(mlr3); library(mlr3inferr) })
lgr::get_logger("mlr3")$set_threshold("warn")
set.seed(4)

n <- 80
y <- rep(0:1, n / 2)
patients <- data.frame(y = factor(y), a = rnorm(n, 1.2 * y), b = rnorm(n, 0.6 * y))
task <- as_task_classif(patients, target = "y", positive = "1")

# mlr3inferr offers the interval for random splits, so give it the folds as its splits.
folds <- rsmp("repeated_cv", folds = 5, repeats = 3)$instantiate(task)
splits <- rsmp("subsampling", repeats = 15, ratio = 0.8)$instantiate(task)
splits$instance$train <- lapply(1:15, folds$train_set)
result <- resample(task, lrn("classif.rpart", predict_type = "prob"), splits)

rows <- do.call(rbind, lapply(1:15, function(i) {
  p <- result$predictions()[[i]]
  data.frame(id = p$row_ids, split = i - 1, y = y[p$row_ids], score = p$prob[, "1"])
}))
limits <- function(alpha) unname(result$aggregate(msr("ci.cor_t", "classif.auc", alpha = alpha)))

version <- function(package) paste(package, packageVersion(package))
jsonlite::write_json(
  list(
    made_with = c(R.version.string, version("mlr3inferr")),
    rows = as.list(rows),
    corrected_t = list("0.95" = limits(0.05), "0.8" = limits(0.2))
  ),
  "tests/fixtures/r_cross_validation.json",
  digits = NA, auto_unbox = TRUE
)
