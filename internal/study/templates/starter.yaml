# Does practice with a partner help?
#
# "drillhall study check FILE" lists any mistakes in this file.
# "drillhall study plan FILE" shows who would play what.
# "drillhall pilot FILE --teams 1" rehearses it with bots.
format: 1
name: {{.}}
title: Learning Space Fortress    # participants see this, so keep the question out of it
seed: 1                           # all chance in the study follows from this number

# Pages that people read before a trial, in Markdown.
instructions:
  rules:
    text: |
      ## The rules

      - **Fly slowly**, between the two hexagons. Nothing slows the ship but thrust the other way.
      - **Hit the fortress ten times** with spaced shots, and then destroy it with a quick double shot.
      - **Shoot mines.** Each shows a letter under IFF. If it is one of the three foe letters that you
        are given, first press IFF twice, about a third of a second apart.
      - **Take a bonus** when `$` appears under the fortress twice running, during the second.

# A trial is a game, with its controls shared out among roles.
# "drillhall games fortress" lists the parameters, controls and agents.
trials:
  whole:
    game: fortress
    set: {duration: 1m}
    roles:
      player: {controls: all}
  halves:
    game: fortress
    set: {duration: 1m}
    roles:
      pilot: {controls: [ship.turn, ship.thrust, missile.fire]}
      manager: {controls: [mine.identify, bonus.points, bonus.missiles]}

# A session is one sitting: a list of trials, with seats cast in their roles.
sessions:
  alone:
    seats: [learner]
    instructions: [rules]
    steps:
      - {practice: whole, repeat: 2}    # no cast: each person plays their own game
      - {test: whole}
  paired:
    seats: [learner, partner]
    instructions: [rules]
    steps:
      - {practice: halves, cast: {pilot: learner, manager: partner}}
      - {practice: halves, cast: {pilot: partner, manager: learner}}
      - {test: whole}

# A condition is a list of sessions, with players in their seats.
conditions:
  control:
    teams: 10                           # how many teams to recruit
    players: {trainee: human}
    sessions:
      - {session: alone, repeat: 2, seats: {learner: trainee}}
  partnered:
    teams: 10
    players: {trainee: human, helper: {agent: expert}}    # or helper: human
    sessions:
      - {session: paired, repeat: 2, seats: {learner: trainee, partner: helper}}
