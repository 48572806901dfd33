format: 1
name: x
seed: 0
trials:
  duo: {game: fortress}
  reduced: {game: fortress, preset: autoturn}
  emphatic: {game: fortress, preset: autoturn, emphasis: points}
sessions:
  steps:
    seats: [a, b]
    steps:
      - {practice: dou, cast: {pilot: a, manager: c}}  ### there is no trial "dou" ### has no seat "c"; choose from: a, b
      - {practice: duo, test: duo}  ### not both practice and test
      - {repeat: 2}  ### a step needs the key "practice", "test", "ask", "steps" or "counterbalance"
      - {practise: duo}  ### did you mean "practice"?
      - {trial: duo}  ### a step has no key "trial"
      - duo  ### an item of steps must be a mapping
      - {test: duo, repeat: 0}  ### repeat must be a whole number from 1 to 10000, not "0"
      - {test: duo, cast: {pilot: a, gunner: b}}  ### trial "duo" has no role "gunner"; choose from: pilot, manager
      - {test: duo, cast: {pilot: a}}  ### the cast gives role "manager" of trial "duo" to no seat
      - {test: duo, cast: {}}  ### cast is empty
      - {test: duo, cast: {pilot: a, manager: }}  ### manager is empty
      - {steps: [{test: duo}], cast: {pilot: a}}  ### a group cannot have a cast
      - {repeat: 2, steps: []}  ### steps is empty
      - repeat: 50
        steps:
          - {test: duo, emphasis: sped}  ### has no score "sped"; did you mean "speed"?
  seats:
    seats: [a, a, []]  ### "a" is given twice ### an item of seats must be a single value
    steps: [{test: duo, cast: {pilot: a, manager: b}}]
  emphasis:
    seats: [a]
    emphasis: velocity  ### fortress (preset autoturn) has no score "velocity"
    steps: [{test: duo}, {test: reduced}, {test: reduced}]
  outranked:
    seats: [a]
    emphasis: velocity
    steps: [{test: duo}, {test: emphatic}, {test: reduced, emphasis: total}]
  always outranked:
    seats: [a]
    emphasis: ponts  ### has no score "ponts"
    steps: [{test: emphatic}]
  endless:
    seats: [a]
    steps:  ### more than the 10000 steps that a condition can have
      - {repeat: 10000, steps: [{repeat: 10000, steps: [{repeat: 10000, steps: [{repeat: 10000, steps: [{repeat: 10000, test: duo}]}]}]}]}
conditions:
  c: &c
    teams: 1
    players: {p: human, q: human}
    sessions:
      - {session: steps, repeat: 10, seats: {a: p, b: q}}
      - {session: seats, seats: {a: p, b: q}}
      - {session: emphasis, seats: {a: p}}
      - {session: endless, seats: {a: p}}
  d: *c
