# Recomputes a results page from the exported tables alone, by the method in
# docs/results.md, and prints each figure as "path<TAB>value".
#
#     Rscript results.R EXPORT

read <- function(table) {
  read.csv(file.path(commandArgs(TRUE)[1], "data", sprintf("table-%s_data.csv", table)), na.strings = "")
}
say <- function(..., value) cat(sprintf("%s\t%.17g\n", paste(..., sep = "/"), as.numeric(value)))
tally <- function(..., values) for (v in unique(values)) say(..., v, value = sum(values == v))

people <- read("participants")
parts <- subset(read("trials"), !is.na(participant) & !is.na(condition))
done <- subset(parts, status == "completed")

# Curves. A team takes the least unit of anyone in it, until nothing changes.
teamed <- subset(done, !is.na(team))
teamed$unit <- as.integer(factor(teamed$team))
repeat {
  before <- teamed$unit
  teamed$unit <- ave(ave(before, teamed$participant, FUN = min), teamed$team, FUN = min)
  if (all(teamed$unit == before)) break
}
games <- subset(teamed, !duplicated(attempt_id) & substituted == 0)

for (whole in c(TRUE, FALSE)) {
  at <- with(games, paste("curves", trial_name, kind, condition, session, if (whole) 0 else trial, sep = "/"))
  for (point in unique(at)) {
    for (column in grep("^score_", names(games), value = TRUE)) {
      g <- games[at == point & !is.na(games[[column]]), ]
      if (nrow(g) == 0) next
      x <- tapply(g[[column]], g$unit, mean)
      figures <- c(n = length(x), mean = mean(x))
      if (length(x) > 1) {
        ends <- if (sd(x) > 0) t.test(x)$conf.int else c(mean(x), mean(x)) # t.test refuses equal values
        figures <- c(figures, sd = sd(x), low = ends[1], high = ends[2])
      }
      say(point, sub("score_", "", column), names(figures), value = figures)
    }
  }
}

# Flow.
people$going <- people$status %in% c("enrolled", "started")
people$lost <- !people$going & people$status != "finished"
people$reached <- sapply(people$participant, function(p) max(0, done$session[done$participant == p]))
fates <- function(..., of) {
  say(..., c("people", "going", "finished"), value = c(nrow(of), sum(of$going), sum(of$status == "finished")))
  tally(..., "lost", values = of$status[of$lost])
}
say("enrolled", value = nrow(people))
fates("unassigned", of = subset(people, is.na(condition)))

for (arm in unique(na.omit(people$condition))) {
  own <- function(table) subset(table, condition == arm)
  p <- own(people)
  started <- p$reached > 0 | p$status == "finished"
  say(arm, "flow", c("assigned", "lost", "attrition", "erased"),
      value = c(nrow(p), sum(p$lost), mean(p$lost), sum(p$withdrawal %in% "erase")))
  fates(arm, "flow/unstarted", of = p[!started, ])
  fates(arm, "flow/started", of = p[started, ])
  for (s in seq_len(max(p$reached))) {
    played <- length(unique(subset(own(done), session == s)$participant))
    say(arm, "flow/sessions", s - 1, c("session", "played", "remaining"),
        value = c(s, played, nrow(p) - sum(p$lost & p$reached < s)))
  }

  g <- own(games)
  once <- subset(own(done), !duplicated(attempt_id))
  say(arm, "sample", c("games", "teams", "units", "substituted", "teamless"),
      value = c(nrow(g), length(unique(g$team)), length(unique(g$unit)), sum(once$substituted), sum(is.na(once$team))))

  # Timing.
  tally(arm, "timing/attempts", values = subset(own(parts), !duplicated(attempt_id))$status)
  for (column in c("late_p50_ms", "late_p99_ms", "late_max_ms", "round_trip_ms", "jitter_ms", "hidden_ms", "unfocused_ms", "absent_ms")) {
    x <- na.omit((if (startsWith(column, "late")) once else own(done))[[column]])
    if (length(x) == 0) next
    say(arm, "timing/times", column, c("n", "above_zero", "median", "p95", "max"),
        value = c(length(x), sum(x > 0), median(x), quantile(x, 0.95), max(x)))
  }
}
