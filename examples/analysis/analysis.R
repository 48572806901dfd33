# Fits a learning curve for each condition, from a drillhall export in CSV.
#
#   Rscript analysis.R EXPORT_FOLDER
#
# It needs the package lme4. codebook.csv explains every column.

library(lme4)

folder <- commandArgs(trailingOnly = TRUE)[1]
if (is.na(folder)) stop("give the export's folder")

read_table <- function(name) {
  read.csv(file.path(folder, "data", paste0("table-", name, "_data.csv")), na.strings = "", encoding = "UTF-8")
}
participants <- read_table("participants")
trials <- read_table("trials")
if (any(trials$pilot == 1)) cat("These data include a pilot, which bots played.\n\n")

cat("Participants\n")
print(table(participants$condition, participants$status, useNA = "ifany"))

# The tests that people played to the end. The intake is session 0.
tests <- subset(trials, status == "completed" & held_by == "human" & coach == 0 & kind == "test" & session > 0)
cat("\nMean total in", nrow(tests), "tests\n")
print(round(with(tests, tapply(score_total, list(condition, session), mean)), 1))

# People are nested in teams. A term is left out where the study has only one of a thing.
terms <- c(condition = length(unique(tests$condition)), `log(session)` = length(unique(tests$session)))
fixed <- paste(c("1", paste(names(terms)[terms > 1], collapse = " * "))[c(TRUE, any(terms > 1))], collapse = " + ")
model <- lmer(as.formula(paste("score_total ~", fixed, "+ (1 | team) + (1 | participant)")), data = tests)
cat("\n")
print(summary(model), correlation = FALSE)
