+flag(F) <- .stop.
