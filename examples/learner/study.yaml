# The trained pilot as a person's partner. A study cannot start a command, so name it when you serve:
#
#   drillhall serve --study study.yaml --agent "learner=exec:python agent.py"
format: 1
name: learner
title: Managing for a pilot that taught itself
seed: 2026

instructions:
  manager:
    text: |
      Your partner flies the ship and fires. You manage its weapons.

      - Each mine shows a letter under **IFF**. For a **foe** letter, press IFF twice,
        about a third of a second apart, so that missiles can harm it. For any other, do not press.
      - When **$** appears under the fortress twice running, take a bonus during the **second**.

trials:
  shared:
    game: fortress
    set: {duration: 1m}
    instructions: [manager]
    roles:
      pilot:
        controls: [ship.turn, ship.thrust, missile.fire]
      manager:
        controls: [mine.identify, bonus.points, bonus.missiles]

sessions:
  together:
    seats: [a, b]
    steps:
      - {practice: shared, cast: {manager: a, pilot: b}}
      - {test: shared, cast: {manager: a, pilot: b}}

conditions:
  trained-partner:
    teams: 20
    players: {first: human, second: {agent: "program:learner", disclosure: agent}}
    sessions:
      - {session: together, seats: {a: first, b: second}}
