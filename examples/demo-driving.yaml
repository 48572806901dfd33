# A study that "drillhall serve --demo" opens: three short drives.
format: 1
name: demo-driving
title: A drive past obstacles
seed: 1

instructions:
  rules:
    text: |
      Drive the **yellow car** to the **green goal** within 30 seconds, without touching an
      obstacle. Left and right are the car's own. A shorter path scores more.

trials:
  try:
    game: driving
    preset: mobile
    set: {obstacles.mobile: 3}

sessions:
  first:
    seats: [a]
    instructions: [rules]
    steps:
      - {practice: try, repeat: 3}

conditions:
  alone:
    teams: 500
    players: {first: human}
    sessions:
      - {session: first, seats: {a: first}}
