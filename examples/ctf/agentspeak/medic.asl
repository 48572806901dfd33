// Rank: BDIMedic, either side.
// Walks to the flag, answers one call at a time and drops packs there.

visits(0).

+flag(Where)
  <- .goto(Where).

+wounded_at(Where)[source(Patient)] : not treating(_)
  <- +treating(Patient);
     .send(Patient, tell, on_my_way);
     .goto(Where).

+target_reached(Where) : treating(Patient)
  <- .cure;
     -treating(Patient);
     -target_reached(Where);
     ?visits(N);
     -+visits(N + 1);
     if (flag_taken) {
       ?base(Next);
       .goto(Next);
     } else {
       ?flag(Next);
       .goto(Next);
     }.

+flag_taken
  <- ?base(Home);
     .goto(Home).

+enemies_in_fov(_, _, _, _, _, Where) : not treating(_)
  <- .shoot(1, Where).
