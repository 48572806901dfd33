format: 1
name: x
seed: 0
trials:
  duo: {game: fortress}
  drill: {game: drill}
sessions:
  pair: {seats: [a, b], steps: [{test: duo, cast: {pilot: a, manager: b}}]}
  watch: {seats: [a, b], steps: [{test: duo, cast: {pilot: a, manager: a}}]}
  drill: {seats: [a], steps: [{test: drill, cast: {crew: a}}]}
conditions:
  players:
    teams: 0  ### teams must be a whole number from 1
    players:
      p: person  ### a player must be human or {agent: NAME}, not "person"
      q: {agent: exprt}  ### has no agent "exprt"; did you mean "expert"?
    sessions:
      - {session: pair, repeat: 10, seats: {a: p, b: q}}
      - {session: pair, seats: {a: q, b: p}}
  robots:
    teams: 1
    players: {p: {agent: idle}, q: {agent: idle}}  ### at least one player must be human
    sessions: [{session: pair, seats: {a: p, b: q}}]
  agent of another game:
    teams: 1
    players: {p: human, q: {agent: expert}}  ### drill (preset usual) has no agent "expert"
    sessions: [{session: pair, seats: {a: p, b: q}}, {session: drill, seats: {a: q}}]
  idlers:
    teams: 1
    players:
      p: human
      q: human  ### player "q" never plays
      r: human  ### player "r" has no seat
      s: {agent: idle}  ### player "s" has no seat
      t: {agent: idel}  ### has no agent "idel"
    sessions: [{session: watch, seats: {a: p, b: q}}, {session: watch, seats: {a: p, b: t}}]
  seats:
    teams: 1
    players: {p: human, q: human}
    sessions:
      - {session: pear, seats: {a: p, b: z}}  ### there is no session "pear" ### this condition has no player "z"
      - {session: pair, seats: {a: p, b: p}}  ### player "p" already has seat "a"
      - {session: pair, seats: {a: p}}  ### seat "b" of session "pair" has no player
      - {session: pair, seats: {a: p, c: q}}  ### session "pair" has no seat "c"
      - {session: pair}  ### needs the key "seats"
      - {session: drill, seats: {a: p}, emphasis: speed}  ### drill (preset usual) has no score "speed"
  long:
    teams: 1
    players: {p: human}
    sessions:
      - {session: drill, repeat: 10000, seats: {a: p}}
      - {session: drill, seats: {a: p}}  ### a condition can have up to 10000 steps
      - {session: drill, seats: {a: p}}
