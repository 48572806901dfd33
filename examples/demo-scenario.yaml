# A study that "drillhall serve --demo" opens: a guided exercise, with stand-ins for role players.
format: 1
name: demo-scenario
title: A fire in a warehouse
seed: 1

instructions:
  rules:
    text: |
      You are the fire warden, and there is smoke in the store. Prompts tell you what to do
      next. Click a thing or a person to see what you can do, and press **Finish** at the end.

trials:
  try:
    game: scenario
    set: {scenario: warehouse, guided: true, duration: 5m}

sessions:
  first:
    seats: [a, b]
    instructions: [rules]
    steps:
      - {practice: try, cast: {warden.1: a, supervisor: b, control: b}}

conditions:
  alone:
    teams: 500
    players: {first: human, others: {agent: expert}}
    sessions:
      - {session: first, seats: {a: first, b: others}}
