format: 1
name: squadmates
title: Do people fight better beside agents that cooperate?
seed: 2026

instructions:
  orders:
    text: |
      You are an Allied soldier. Bring the enemy's flag back to your base before time runs out.

      You see only what is in front of you. Your shots hurt your own side too.

questionnaires:
  teamwork:
    questions:
      relied: {ask: "I could rely on my squad.", likert: [Not at all, A little, Somewhat, Mostly, Completely]}

trials:
  raid:
    game: ctf
    set: {map: yard, troops: game.json, duration: 3m}
    instructions: [orders]

sessions:
  raids:
    seats: [person, squad, enemy]
    steps:
      # allied is every Allied troop that is not cast by itself. Each gets an agent of its own.
      - {practice: raid, repeat: 2, cast: {allied.1: person, allied: squad, axis: enemy}}
      - {test: raid, cast: {allied.1: person, allied: squad, axis: enemy}}
      - {ask: teamwork}

conditions:
  cooperative:
    teams: 20
    players: {you: human, mates: {agent: expert}, foes: {agent: stock}}
    sessions:
      - {session: raids, seats: {person: you, squad: mates, enemy: foes}}
  independent:
    teams: 20
    players: {you: human, mates: {agent: careful.star}, foes: {agent: stock}}
    sessions:
      - {session: raids, seats: {person: you, squad: mates, enemy: foes}}
