# Keys, types and names.
format: one  ### format must be 1, not "one"
name: my study  ### "my study" cannot be a study's name
title:  ### title is empty
seed: -1  ### seed must be a whole number from 0 to
colour: red  ### a study has no key "colour"; choose from: format, name, seed,
trails:  ### did you mean "trials"?
  solo:
    game: fortress
    Game: fortress  ### "Game" is given twice
    interpolate: maybe  ### interpolate must be true or false, not "maybe"
    instructions: rules  ### instructions must be a list, such as [a, b], not "rules"
  solo: {game: fortress}  ### "solo" is given twice; the first is on line 8
  _odd: {game: fortress}  ### "_odd" cannot be a name
  a/b: {game: [fortress]}  ### "a/b" cannot be a name ### game must be a single value, not a list
  अभ्यास 1: {game: fortress}
  blank: {game: ""}  ### game is empty
  nothing:  ### nothing is empty
  gameless: {preset: classic}  ### a trial needs the key "game"
  aliased: *base  ### no earlier value has the anchor "base"
  merged: {<<: 3, preset: classic}  ### << must be a mapping
  loop: &loop {<<: *loop}  ### no earlier value has the anchor "loop"
sessions:
  s: {seats: [a], steps: [{test: _odd}, {test: nothing}, {test: aliased}]}
conditions:
  c: {teams: 2.5, players: {p: human}, sessions: [{session: s, seats: {a: p}}]}  ### teams must be a whole number from 1 to 10000, not "2.5"
---  ### --- starts a second YAML document
format: 1
=====
title: Nothing else  ### needs the key "format" ### needs the key "name" ### needs the key "seed" ### needs the key "trials" ### needs the key "sessions" ### needs the key "conditions"
=====
# References into a level that is broken are not mistakes too.
format: 1
name: x
seed: 0
instructions: [rules]  ### instructions must be a mapping
trials: {}  ### trials is empty
sessions:
  s: {seats: [a], instructions: [rules], steps: [{test: solo, cast: {pilot: a}}]}
conditions:
  c: {teams: 1, players: {p: human}, sessions: [{session: s, seats: {a: p}}]}
