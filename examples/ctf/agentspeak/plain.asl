// Any rank, either side. The Allies make for the flag, and Axis walks a beat round it.
// Everyone shoots at what they see, unless a friend is in the way. It is a team to start from.

+flag(Flag) : team(100)
  <- .goto(Flag).

+flag(Flag) : team(200)
  <- .create_control_points(Flag, 25, 3, Beat);
     +beat(Beat);
     !patrol.

+!patrol : beat([Next | Rest])
  <- .concat(Rest, [Next], Later);
     -+beat(Later);
     .goto(Next).

+target_reached(Where)
  <- -target_reached(Where);
     if (class(2)) { .cure };
     if (class(4)) { .reload };
     if (team(200)) { !patrol } else { !watch }.

+!watch : flag_taken.
+!watch
  <- .turn(0.4);
     .wait(500);
     !watch.

+flag_taken
  <- ?base(Home);
     .goto(Home).

+packs_in_fov(_, 1003, _, _, _, Where) : team(100) & not destination(Where)
  <- .goto(Where).

+enemies_in_fov(_, _, _, Distance, _, Where) : not blocked(Distance, Where)
  <- .shoot(1, Where).

// .off_line is a custom action, in actions.star.
blocked(Distance, Target) :-
  friends_in_fov(_, _, _, Nearer, _, Friend) & Nearer < Distance &
  position(Here) & .off_line(Here, Target, Friend, Gap) & Gap < 2.
