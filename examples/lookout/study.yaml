format: 1
name: fog
title: Steering through fog
seed: 1

instructions:
  rules:
    text: |
      Take the boat through the **gap** in each gate. The helm steers, but cannot see far.
      The lookout can, and points the way with a flag.

trials:
  river:
    game: lookout
    set: {duration: 30s}
    instructions: [rules]

sessions:
  swap:
    seats: [a, b]
    steps:
      - {practice: river, cast: {helm: a, lookout: b}}
      - {practice: river, cast: {helm: b, lookout: a}}

conditions:
  human-partner:
    teams: 10
    players: {first: human, second: human}
    sessions:
      - {session: swap, seats: {a: first, b: second}}
  agent-partner:
    teams: 10
    players: {first: human, second: {agent: expert}}
    sessions:
      - {session: swap, seats: {a: first, b: second}}
