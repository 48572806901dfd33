# Part-task training, with reduced games like those of Lee and others (2012).
# For five sessions, trainees practise each skill by itself; for five more, they
# practise the whole game. The control condition practises the whole game for as
# long. Every session ends with the same two tests, so the curves can be compared.
#
{{template "head" .}}
title: Learning Space Fortress

{{template "instructions"}}
  parts:
    text: |
      ## One skill at a time

      Today's practice is eight simpler games. Each trains one skill that the whole game needs,
      and has only the controls for that skill.
  firing:
    text: |
      ## Firing

      The ship aims itself, and nothing attacks you. Fire in a steady rhythm until **VLNER** shows
      10, then fire twice quickly. If VLNER falls to 0, your shots were too close together.
  turning:
    text: |
      ## Turning

      The ship flies and fires by itself. Turn in short taps to keep its nose on the fortress.
  drifting:
    text: |
      ## Turning and firing

      The ship drifts, and you cannot steer it. Keep facing the fortress, weaken it with spaced
      shots, and finish it with a double.
  stopping:
    text: |
      ## Stopping

      The ship is launched at random. Turn until it points **back along its path**, and thrust
      until **PACE** is under 0.5. Keep it there for half a second to score, and it is launched again.
  track:
    text: |
      ## The track

      Fly clockwise between the hexagons, through the white gate at each corner. Every gate earns
      points, and time off the track costs them. If you miss a gate, you must go back for it.
  slow flight:
    text: |
      ## Slow flight

      You have no missiles. Circle the fortress between the hexagons, with **PACE** under 2, and
      never pause, or it will fire. Face the fortress and tap thrust to bend your path round it.
  mines:
    text: |
      ## Mines

      The ship stays still and aims itself. Shoot a friend at once. For a foe, press IFF twice,
      250 to 400 milliseconds apart, and then shoot. **INTRVL** shows how you timed it.
  bonuses:
    text: |
      ## Bonuses

      The ship fires by itself, and each missile costs 3 points once **SHOTS** has run out. At the
      **second** `$` of each pair, take missiles if you are running low, and otherwise points.

{{template "quiz"}}

{{template "trials"}}
  # The part tasks keep each control on the device that it has in the whole game.
  firing:
    <<: *whole
    preset: firing
    instructions: [firing]
    roles: {player: {controls: {missile.fire: joystick}}}
  turning:
    <<: *whole
    preset: turning
    instructions: [turning]
    roles: {player: {controls: {ship.turn: joystick}}}
  drifting:
    <<: *whole
    preset: drifting
    instructions: [drifting]
    roles: {player: {controls: {ship.turn: joystick, missile.fire: joystick}}}
  stopping:
    <<: *whole
    preset: stopping
    instructions: [stopping]
    roles: &flying {player: {controls: {ship.turn: joystick, ship.thrust: joystick}}}
  track:
    <<: *whole
    preset: track
    instructions: [track]
    roles: *flying
  slow flight:
    <<: *whole
    preset: slow-flight
    instructions: [slow flight]
    roles: *flying
  mines:
    <<: *whole
    preset: mines
    instructions: [mines]
    roles: {player: {controls: {missile.fire: joystick, mine.identify: mouse}}}
  bonuses:
    <<: *whole
    preset: bonuses
    instructions: [bonuses]
    roles: {player: {controls: {bonus.points: mouse, bonus.missiles: mouse}}}

{{template "intake"}}

# A session is one sitting: a list of trials.
sessions:
  {{template "alone"}}
  parts:                  # gunnery, then flight, then the manager's jobs; each builds on the last
    seats: [a]
    instructions: [parts]
    steps:
      - {practice: firing}
      - {practice: turning}
      - {practice: drifting}
      - {practice: stopping}
      - {practice: track}
      - {practice: slow flight}
      - {practice: mines}
      - {practice: bonuses}
      - *tests
  # To measure what each condition has learned of one skill, add a step such as
  # {test: slow flight} at the end of this session.
  {{template "follow-up"}}

# A condition is a list of sessions, with players in their seats.
conditions:
  part-task:
    teams: 40             # how many to recruit; here a team is one person
    players: {trainee: human}
    sessions:
      - {session: parts, repeat: 5, seats: {a: trainee}}
      - {session: alone, repeat: 5, seats: {a: trainee}}
      - {session: follow-up, seats: {a: trainee}}
  control:
    teams: 40
    players: {trainee: human}
    sessions:
      - {session: alone, repeat: 10, seats: {a: trainee}}
      - {session: follow-up, seats: {a: trainee}}

{{template "schedule"}}
