# Sources, and the controls that they suit.
format: 1
name: x
seed: 0
bindings:
  keyboard:
    ship.turn: KeyA  ### ship.turn is an axis, so it takes [LEFT, RIGHT]
    ship.thrust: [KeyW, KeyS]  ### ship.thrust is a button, so it takes one source, not 2
    missile.fire: Spase  ### a keyboard has no "Spase"; did you mean "Space"? choose from: KeyA to KeyZ,
    missile.fyre: Space  ### no trial has the control "missile.fyre"
    bonus.points: MouseLeft  ### a keyboard has no "MouseLeft"
    Bonus.Points: KeyP  ### is given twice
    bonus.missiles: []  ### bonus.missiles is empty
  joystick:
    ship.turn: [Axis0, Axis1]  ### with one direction each
    ship.thrust: Axis1  ### takes one direction of an axis: Axis1- or Axis1+
    missile.fire: 1  ### a joystick has no "1"
  yoke: {ship.turn: Axis0}  ### there is no device "yoke"
trials:
  first: {game: fortress}
  second:
    game: fortress
    bindings:
      keyboard:
        ship.turn: [A, KeyA]  ### has KeyA for both left and right
        tapper.tap: KeyT  ### has no control "tapper.tap"
sessions:
  s: {seats: [a], steps: [{test: first}, {test: second}]}
conditions:
  c: {teams: 1, players: {p: human}, sessions: [{session: s, seats: {a: p}}]}
=====
# Missing bindings, and clashes.
format: 1
name: x
seed: 0
bindings:
  keyboard:
    bonus.points: J  ### KeyJ would work both mine.identify and bonus.points
trials:
  unbound:
    game: fortress
    preset: autoturn
    roles:
      pilot:
        controls:
          ship.thrust: mouse  ### add one with bindings: {mouse: {ship.thrust: SOURCE}}
          missile.fire: keyboard
    fallback: tapper  ### ship.thrust has no binding on the tapper ### missile.fire has no binding on the tapper
  command: {game: drill, fallback: keyboard}
  classic: {game: fortress}
  classic again: {game: fortress}
  axes:
    game: fortress
    preset: youturn
    roles: {pilot: {controls: {ship.turn: joystick, ship.thrust: joystick, missile.fire: joystick}}}
    bindings:
      joystick:
        ship.turn: Axis1  ### Axis1 would work both ship.turn and ship.thrust
  directions:
    game: fortress
    preset: autoturn
    roles: {pilot: {controls: {ship.thrust: joystick, missile.fire: joystick}}}
    bindings: {joystick: {missile.fire: Axis1+}}
  mixture:
    game: fortress
    preset: autoturn
    roles: {pilot: {controls: {ship.thrust: joystick, missile.fire: tapper}}}
    fallback: keyboard
    bindings: {tapper: {missile.fire: W}}  ### KeyW would work both ship.thrust and missile.fire
  apart: &apart
    game: fortress
    preset: autoturn
    roles: {pilot: {controls: [ship.thrust]}, gunner: {controls: [missile.fire]}}
    bindings: {keyboard: {ship.thrust: Space}}
  joined:
    <<: *apart
    bindings: {keyboard: {ship.thrust: Space}}  ### Space would work both ship.thrust and missile.fire
sessions:
  s:
    seats: [a, b, bot]
    steps:
      - {test: unbound}
      - {test: command}
      - {test: classic, repeat: 3}
      - {test: classic again}
      - {test: axes}
      - {test: directions}
      - {test: mixture}
      - {test: apart, cast: {pilot: a, gunner: b}}
      - {test: apart, cast: {pilot: bot, gunner: bot}}
      - {test: joined, cast: {pilot: a, gunner: a}}
conditions:
  c:
    teams: 1
    players: {p: human, q: human, r: {agent: idle}}
    sessions: [{session: s, seats: {a: p, b: q, bot: r}}]
