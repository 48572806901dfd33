+flag(Where) <- .goto(Where).

+flag_taken <- ?base(Home); .goto(Home).

+packs_in_fov(_, 1003, _, _, _, Where) : not destination(Where) <- .goto(Where).

+enemies_in_fov(_, _, _, _, _, Where) <- .shoot(1, Where).
