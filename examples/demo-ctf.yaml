# A study that "drillhall serve --demo" opens: one small match, with agents for the other troops.
format: 1
name: demo-ctf
title: A raid for the flag
seed: 1

instructions:
  rules:
    text: |
      You are one of three Allied troops. Fetch the flag from the Axis base, and carry it to
      your own within two minutes. Your comrades and your foes are programs.

trials:
  try:
    game: ctf
    set: {map: yard, allied.count: 3, axis.count: 2, duration: 2m}

sessions:
  first:
    seats: [a, b]
    instructions: [rules]
    steps:
      - {practice: try, cast: {allied.1: a, allied: b, axis: b}}

conditions:
  alone:
    teams: 500
    players: {first: human, others: {agent: stock}}
    sessions:
      - {session: first, seats: {a: first, b: others}}
