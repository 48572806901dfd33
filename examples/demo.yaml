# The study that "drillhall serve --demo" opens: one game on each half of the
# controls, then a solo test. Games are short, and mines and symbols come early.
format: 1
name: demo
title: A first flight in Space Fortress
enrolment: {share: true}   # two people can play at one computer
seed: 1989

instructions:
  crew:
    text: |
      You and a partner share one ship. You take turns to fly it and to manage its
      weapons, and then you do both alone. Each game lasts eight seconds.
  pilot:
    text: |
      ## The pilot
      - **Fly slowly**, between the two hexagons. Nothing slows the ship but thrust the other way.
      - **Hit the fortress ten times** with spaced shots, then finish it with a quick double shot.
      - **Shoot mines** before they reach you.
  manager:
    text: |
      ## The manager
      - Each mine shows a letter under **IFF**. For a **foe** letter, press IFF twice,
        about a third of a second apart, so that missiles can harm it. For any other, do not press.
      - When **$** appears under the fortress twice running, take a bonus during the **second**.
  alone:
    text: |
      ## On your own
      Now you have every control. Aim for the highest Total.

trials:
  shared:
    game: fortress
    set: &short {duration: 8s, mine.wait: 50, bonus.blank: 10, bonus.shown: 40, bonus.chance: 1}
    roles:
      pilot:
        controls: [ship.turn, ship.thrust, missile.fire]
      manager:
        controls: [mine.identify, bonus.points, bonus.missiles]
  solo:
    game: fortress
    set: *short
    instructions: [alone]
    roles:
      player: {controls: all}

sessions:
  first-flight:
    seats: [a, b]
    instructions: [crew]
    steps:
      - {practice: shared, cast: {pilot: a, manager: b}, instructions: [pilot, manager]}
      - {practice: shared, cast: {pilot: b, manager: a}, instructions: [pilot, manager]}
      - {test: solo}

conditions:
  agent-partner:
    teams: 500
    players: {first: human, second: {agent: expert}}
    sessions:
      - {session: first-flight, seats: {a: first, b: second}}
  human-partner:
    teams: 250
    players: {first: human, second: human}
    sessions:
      - {session: first-flight, seats: {a: first, b: second}}
