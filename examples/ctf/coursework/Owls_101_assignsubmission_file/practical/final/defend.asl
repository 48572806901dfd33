+flag(Where) <- .goto(Where).

+target_reached(_) <- !watch.
+!watch <- .turn(1); .wait(300); !watch.

+enemies_in_fov(_, _, _, _, _, Where) <- .shoot(1, Where).
