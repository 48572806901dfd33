# An AIM dyad in which the partner is software. The trainee and an agent share one
# ship in practice, and swap halves after every game; tests are solo. If that
# works as well as a human partner does, nobody needs to be scheduled in pairs.
# To compare the two directly, add the dyad condition of the aim-dyad template.
#
{{template "head" .}}
title: Learning Space Fortress

{{template "instructions"}}
  sharing:
    text: |
      ## Practising with a partner

      Your partner is a **computer program**. You share one ship and one score, and swap roles
      after every game.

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
      - *tests                            # the agent sits these out
  {{template "follow-up"}}

# A condition is a list of sessions, with players in their seats.
conditions:
  agent-partner:
    teams: 40             # how many to recruit; each has one person
    players:
      trainee: human
      partner: {agent: expert, disclosure: agent}   # add reaction and error_rate to make it less than expert
    sessions:
      - {session: together, repeat: 10, seats: {a: trainee, b: partner}}
      - {session: follow-up, seats: {a: trainee}}
  control:
    teams: 40
    players: {trainee: human}
    sessions:
      - {session: alone, repeat: 10, seats: {a: trainee}}
      - {session: follow-up, seats: {a: trainee}}

{{template "schedule"}}
