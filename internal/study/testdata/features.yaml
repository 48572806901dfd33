# What the example leaves out.
format: 1
name: features
seed: 0

instructions:
  welcome: {text: Welcome.}
  block: {text: A new block.}
  hint: {text: Fly slowly.}
  rules: {text: Destroy the fortress.}

bindings:
  keyboard: {ship.turn: [left, right], ship.thrust: up, missile.fire: F}

trials:
  base: &base
    game: fortress
    preset: youturn
    instructions: [rules]
    roles:
      pilot: {controls: [ship.thrust, ship.turn]}
      gunner: {controls: {missile.fire: joystick}}
    fallback: keyboard
  rebound:
    emphasis: points
    <<: *base
    preset: classic
    set:
      mine: {enabled: no}
      bonus.enabled: off
      ship.hits: 010
      speed.by_delay: [5, -5]
    bindings: {keyboard: {missile.fire: space}}
    interpolate: false
  drill: {game: drill}

sessions:
  day:
    seats: [a, b, bot]
    instructions: [welcome, rules]
    emphasis: total
    steps:
      - {practice: base, cast: {pilot: bot, gunner: bot}}
      - {practice: base, cast: {gunner: a, pilot: a}}
      - {practice: base, cast: {pilot: a, gunner: bot}}
      - {practice: base, cast: {pilot: b, gunner: bot}}
      - {test: rebound}
      - emphasis: velocity
        instructions: [block]
        steps:
          - {test: rebound, instructions: [hint, rules]}
          - {test: rebound, emphasis: Control}
  briefing:
    seats: [a]
    steps: [{practice: drill}]

conditions:
  mixed:
    teams: 1
    players: {ann: human, bob: human, robot: {agent: Random}}
    sessions:
      - {session: briefing, seats: {a: bob}}
      - {session: day, repeat: 2, seats: {a: ann, b: bob, bot: robot}}
      - {session: day, emphasis: points, seats: {a: bob, b: ann, bot: robot}}
