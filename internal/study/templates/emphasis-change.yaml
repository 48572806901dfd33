# Emphasis change, or variable priority, after Boot and others (2010). Trainees
# always play the whole game, but favour one score at a time; the control
# condition always plays for Total. A session has three tests, five blocks of six
# practice games, and three more tests, which takes about two hours.
#
{{template "head" .}}
title: Learning Space Fortress

{{template "instructions"}}
  priorities:
    text: |
      ## One thing at a time

      Practice comes in blocks of six games, and each block names **one score to favour**. Go on
      playing the whole game, but give that score most of your attention, even if the others
      suffer. Try out different ways of raising it, and see how it moves from game to game.
  control:
    text: |
      ## Favour Control

      Stay between the hexagons and never cross the edge of the screen. When you drift outward,
      face the fortress and tap thrust. Watch **CNTRL**.
  velocity:
    text: |
      ## Favour Velocity

      Keep the ship slow. Thrust in short taps, and brake before you are fast. Watch **VLCTY**,
      which rises only while you are slow enough.
  speed:
    text: |
      ## Favour Speed

      Deal with every mine the moment that it appears: read its letter, identify it if it is a
      foe, and shoot. Watch **SPEED**.
  points:
    text: |
      ## Favour Points

      Destroy the fortress as often as you can, take every bonus, and avoid being hit. Watch **PNTS**.
  total:
    text: |
      ## Play for Total

      Give all four scores their due, and try for the highest **Total**.

{{template "quiz"}}

{{template "trials"}}

{{template "intake"}}

# A session is one sitting: a list of trials.
sessions:
  varied:
    seats: [a]
    steps:
      - &tests {test: whole, repeat: 3, emphasis: total, instructions: [testing]}
      # To vary the order between people, put the first four under "counterbalance".
      - {practice: whole, repeat: 6, emphasis: control, instructions: [priorities, control]}
      - {practice: whole, repeat: 6, emphasis: velocity, instructions: [velocity]}
      - {practice: whole, repeat: 6, emphasis: speed, instructions: [speed]}
      - {practice: whole, repeat: 6, emphasis: points, instructions: [points]}
      - {practice: whole, repeat: 6, emphasis: total, instructions: [total]}
      - *tests
  fixed:                  # as many games, with one aim throughout
    seats: [a]
    steps:
      - *tests
      - {practice: whole, repeat: 30, emphasis: total, instructions: [total]}
      - *tests
  {{template "follow-up"}}

# A condition is a list of sessions, with players in their seats.
conditions:
  variable-priority:
    teams: 20             # how many to recruit; here a team is one person
    players: {trainee: human}
    sessions:
      - {session: varied, repeat: 10, seats: {a: trainee}}
      - {session: follow-up, seats: {a: trainee}}
  control:
    teams: 20
    players: {trainee: human}
    sessions:
      - {session: fixed, repeat: 10, seats: {a: trainee}}
      - {session: follow-up, seats: {a: trainee}}

{{template "schedule"}}
