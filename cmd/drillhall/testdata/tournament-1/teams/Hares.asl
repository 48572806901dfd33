+flag(F) : team(100) <- .goto(F).
+flag_taken <- ?base(B); .goto(B).
