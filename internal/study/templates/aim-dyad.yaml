# Active interlocked modelling (AIM), after Shebilske and others (1992). Two
# trainees share one ship in practice, each with half of the controls, and swap
# after every game. Tests are solo. Each has half of the hands-on practice of
# the control condition, so the question is whether they learn as much.
#
{{template "head" .}}
title: Learning Space Fortress

{{template "instructions"}}
  sharing:
    text: |
      ## Practising with a partner

      You and your partner share one ship and one score, and swap roles after every game.

      - The **pilot** turns, thrusts and fires.
      - The **manager** identifies foes and takes bonuses.

      You depend on each other: the pilot cannot destroy a foe until the manager has identified
      it. Watch how your partner plays, because in the tests you will do both jobs yourself.

{{template "quiz"}}

{{template "trials"}}
  {{template "halves"}}

{{template "intake"}}

# A session is one sitting: a list of trials, with seats cast in their roles.
sessions:
  {{template "alone"}}
  together:
    seats: [a, b]
    instructions: [sharing]
    steps:
      - repeat: 4
        steps:
          - {practice: halves, cast: {pilot: a, manager: b}}
          - {practice: halves, cast: {pilot: b, manager: a}}
      - *tests
  {{template "follow-up"}}
  follow-up for two: {seats: [a, b], instructions: [welcome back], steps: *follow-up}

# A condition is a list of sessions, with players in their seats.
conditions:
  dyad:
    teams: 20             # of two, so that both conditions have 40 people
    players: {first: human, second: human}
    sessions:
      - {session: together, repeat: 10, seats: {a: first, b: second}}
      - {session: follow-up for two, seats: {a: first, b: second}}
  control:
    teams: 40
    players: {trainee: human}
    sessions:
      - {session: alone, repeat: 10, seats: {a: trainee}}
      - {session: follow-up, seats: {a: trainee}}

{{template "schedule"}}

# A game waits for a partner whose connection drops. Someone whose partner stays
# away is paired with another who has been left alone.
dropout: {in_trial: pause, no_show: re-pair, wait: 10m}
