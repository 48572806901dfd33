# The standard Space Fortress protocol, after Shebilske and others (1992, 2005):
# four baseline games, then ten sessions of eight practice games and two tests,
# then tests of retention and transfer. It is the control condition of most
# studies, so add your own condition beside it.
#
{{template "head" .}}
title: Learning Space Fortress

{{template "instructions"}}

{{template "quiz"}}

{{template "trials"}}

{{template "intake"}}

# A session is one sitting: a list of trials.
sessions:
  {{template "alone"}}
  {{template "follow-up"}}

# A condition is a list of sessions, with players in their seats.
conditions:
  standard:
    teams: 40             # how many to recruit; here a team is one person
    players: {trainee: human}
    sessions:
      - {session: alone, repeat: 10, seats: {a: trainee}}
      - {session: follow-up, seats: {a: trainee}}

{{template "schedule"}}
