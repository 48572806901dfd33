// Rank: BDISoldier, Allied side.
// Fetches the flag, fires on the way and asks a medic for help when hurt.

hurt :- health(H) & threshold_health(Limit) & H < Limit.

+flag(Where) : team(100)
  <- .get_medics;
     .goto(Where).

+flag_taken
  <- ?base(Home);
     .print("carrying the flag to", Home);
     .goto(Home).

// Arrived, but someone else has the flag: look about.
+target_reached(Where) : not flag_taken
  <- -target_reached(Where);
     !!sweep(4).

+!sweep(0).
+!sweep(Left) : Left > 0
  <- .turn(1.57);
     .wait(500);
     !sweep(Left - 1).

// A flag lying in view (type 1003) is worth one detour per resting place.
+packs_in_fov(_, 1003, _, _, _, Where) : not flag_taken & not chased(Where)
  <- +chased(Where);
     .goto(Where).

+enemies_in_fov(_, _, _, Distance, _, Where) : ammo(A) & A > 0 & Distance < 40
  <- .shoot(1, Where).

+health(_) : hurt & not called & myMedics(Medics) & .length(Medics, N) & N > 0
  <- +called;
     ?position(Here);
     .nth(0, Medics, First);
     .send(First, tell, wounded_at(Here)).

+on_my_way[source(Medic)]
  <- .print(Medic, "is coming").

+pack_taken(_, Amount) : called
  <- -called;
     .print("picked up", Amount).
