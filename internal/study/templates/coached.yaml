# Does advice speed learning? One group practises with the built-in coach, which
# names the fault that is costing them most, and the other practises alone. Nobody
# is coached in a test.
# To have people coach, make the player "tutor" human, and give the tests of the
# session "lesson" a cast: {player: a}.
#
{{template "head" .}}
title: Learning Space Fortress

{{template "instructions"}}
  coaching:
    text: |
      ## Practising with a coach

      Your coach works out which **one** habit is costing you the most points. It may say so
      beside the field, though never while a mine is after you, and again with your scores.
      Work on that one thing in your next game. If it says nothing, carry on as you are.

{{template "quiz"}}

{{template "trials"}}
  coached:
    <<: *whole
    coach: {advice: both}                 # or only "during" the game, or only "after" it

{{template "intake"}}

# A session is one sitting: a list of trials, with seats cast in their roles.
sessions:
  {{template "alone"}}
  lesson:
    seats: [a, c]
    steps:
      - {practice: coached, repeat: 8, cast: {coach: c}, instructions: [coaching]}
      - *tests                            # the coach sits these out
  {{template "follow-up"}}

# A condition is a list of sessions, with players in their seats.
conditions:
  coached:
    teams: 40             # how many to recruit; each has one person
    players:
      trainee: human
      tutor: {agent: coach, disclosure: agent}
    sessions:
      - {session: lesson, repeat: 10, seats: {a: trainee, c: tutor}}
      - {session: follow-up, seats: {a: trainee}}
  control:
    teams: 40
    players: {trainee: human}
    sessions:
      - {session: alone, repeat: 10, seats: {a: trainee}}
      - {session: follow-up, seats: {a: trainee}}

{{template "schedule"}}
