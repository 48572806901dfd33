format: 1
name: x
seed: 0
trials:
  game: {game: fortres, roles: {p: {controls: [a.b]}}}  ### there is no game "fortres"; did you mean "fortress"?
  preset: {game: fortress, preset: clasic, set: {duration: 1m}}  ### fortress has no preset "clasic"
  parameters:
    game: fortress
    set:
      duration: 180  ### duration must be a time with its unit
      duraton: 3m  ### has no parameter "duraton"; did you mean "duration"?
      ship.hits: 2
      ship:
        hits: 3  ### "ship.hits" is given twice
        start_x: -5  ### ship.start_x must be from 0 to 4000 px, not -5
        start_y: [1]  ### start_y must be a single value, not a list
        max_speed:  ### max_speed is empty
      shell: {}  ### shell is empty
      speed.by_delay: [1, "2,3"]  ### cannot hold a comma
  together:
    game: fortress
    set:
      mine.iff_min: 2s  ### must not exceed mine.iff_max
  blames another:
    game: fortress
    set:  ### mine.iff_min must not exceed
      mine.iff_max: 1ms
  measure: {game: fortress, emphasis: wraps}  ### cannot emphasise the measure "wraps"; choose from: total, points,
  score: {game: fortress, preset: autoturn, emphasis: velocity}  ### fortress (preset autoturn) has no score "velocity"

  partition:
    game: fortress
    roles:  ### no role holds bonus.points ### no role holds bonus.missiles
      pilot:
        controls:
          - ship.trun  ### has no control "ship.trun"; did you mean "ship.turn"?
          - ship.thrust
          - ship.thrust  ### this role already holds ship.thrust
          - missile.fire
          - tapper.tap  ### with these parameters, fortress (preset classic) has no control "tapper.tap"
      gunner:
        controls:
          missile.fire: joystick  ### role "pilot" already holds missile.fire
          mine.identify: trackball  ### there is no device "trackball"; choose from: keyboard, mouse, joystick, wheel, tapper
  all twice:
    game: fortress
    preset: autoturn
    roles:
      first: {controls: all}
      second: {controls: all}  ### already holds ship.thrust ### already holds missile.fire
  unreadable:
    game: fortress
    roles:
      pilot: {controls: everything}  ### controls must be all, a list
      gunner: {controls: []}  ### controls is empty
      manager: {}  ### a role needs the key "controls"
  devices:
    game: fortress
    devices: {pilot: joystik, gunner: mouse, manager: mouse}  ### there is no device "joystik" ### has no role "gunner"
  devices and roles:
    game: fortress
    roles: {p: {controls: all}}
    devices: {p: joystick}  ### devices is for the game's usual roles
  outside:
    game: drill
    roles:
      crew: {controls: [crew.say, crew.run, trainer.inject]}  ### trainer.inject belongs to a trainer or director

  # A mistaken duration cannot change the controls, so they are checked in full.
  sure:
    game: fortress
    preset: autoturn
    set: {duration: soon}  ### duration must be
    roles: {pilot: {controls: [ship.thrust]}}  ### no role holds missile.fire
  # A mistaken switch can, so only what is wrong either way is told.
  unsure:
    game: fortress
    set: {tapper.enabled: ture, bonus.enabled: flase}  ### tapper.enabled must be ### bonus.enabled must be
    roles: {pilot: {controls: [ship.warp, tapper.tap]}}  ### has no control "ship.warp"
sessions:
  s: {seats: [a], steps: [{test: game, cast: {p: a}}, {test: preset, cast: {pilot: a}}, {test: partition}]}
conditions:
  c: {teams: 1, players: {p: human}, sessions: [{session: s, seats: {a: p}}]}
