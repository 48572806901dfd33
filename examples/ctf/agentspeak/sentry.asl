// Rank: BDIFieldOp, Axis side; run two or more.
// Walks a beat round the flag, leaves ammo and warns the other sentries.

+flag(Flag) : team(200)
  <- .register_service("sentry");
     .create_control_points(Flag, 20, 4, Points);
     .shuffle(Points, Beat);
     +beat(Beat);
     .wait(1000);            /* let the others register first */
     .get_service("sentry");
     !walk.

+!walk : beat([Next | _])
  <- .goto(Next).

+target_reached(Where) : beat(Beat)
  <- -target_reached(Where);
     .reload;
     .nth(0, Beat, Done);
     .delete(0, Beat, Rest);
     .concat(Rest, [Done], Rotated);
     -+beat(Rotated);
     !walk.

+enemies_in_fov(_, _, _, _, _, Where) : sentry(Others) & not warned
  <- +warned;
     for (.member(Other, Others)) {
       .send(Other, achieve, face(Where));
     };
     .shoot(1, Where).

+enemies_in_fov(_, _, _, _, _, Where)
  <- .shoot(1, Where).

+!face([X, Y, Z])
  <- .stop;
     .look_at([X, Y, Z]);
     .wait(3000);
     !walk.
