+flag(Where) <- .goto(Where)

+flag_taken <- ?base(Home); .goto(Home).
