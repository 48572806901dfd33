format: 1
name: x
seed: 0
trials:
  static:
    game: fortress
    adapt:
      mine.sped: value  ### did you mean "mine.speed"?
      mine.enabled: "True"  ### is of type switch
      mine.speed: value +  ### not one Starlark expression
      ship.hits: len(run) + last.totl  ### has no name "run" ### did you mean "total"?
      Ship.Hits: value  ### is given twice
      shell.speed: [value]  ### must be a single value
  early:
    game: fortress
    adapt:
      mine.speed: past[-2].total  ### fails with 1 trial in past
      shell.speed: "1 if last.total < 5000 else past[-30].total"  ### out of range
      ship.hits: value / 3  ### must give a whole number
      mine.life: "mean([t.total for t in past if t.kind == 'test'])"  ### the list is empty
  reduced: {game: fortress, preset: autoturn}
  mixed: {game: fortress, adapt: {mine.speed: last.control}}  ### trial "reduced" has no score "control"
  # The protocol gives these what they need, and ranges are not judged.
  sound:
    game: fortress
    adapt:
      mine.speed: "mean([t.total for t in past if t.kind == 'test']) / (past[-2].total - past[-3].total)"
      ship.hits: "[1, 2, 3, 4, 5, 6, 7][last.bonuses_taken]"
sessions:
  s:
    seats: [a]
    steps:
      - {practice: early, repeat: 3}
      - {repeat: 2, steps: [{test: reduced}, {test: mixed}]}
      - {practice: sound, repeat: 30}
      - {test: sound, repeat: 9, emphasis: {order: [control, speed], advance: "last.total > {'control': 5}[last.emphasis]"}}
      - {test: sound, repeat: 2, emphasis: {order: [control, speed], advance: last.total}}  ### must give True or False
      - {test: sound, repeat: 2, emphasis: {order: [control, speed], advance: "run[-2].total > 0"}}  ### out of range
      - {test: sound, emphasis: {order: [control, Control, wraps], advance: value}}  ### given twice ### the measure "wraps" ### no name "value"
      - {test: sound, emphasis: {order: [control]}}  ### at least two scores ### needs the key "advance"
      - {test: sound, emphasis: [control, speed]}  ### {order: [SCORES], advance: RULE}
conditions: {c: {teams: 1, players: {p: human}, sessions: [{session: s, repeat: 2, seats: {a: p}}]}}
pay: {bonus: "max([t.total for t in past])"}  ### fails with 0 trials in past
=====
format: 1
name: x
seed: 0
trials: {t: {game: chess, adapt: {depth: value}}}  ### there is no game "chess"
sessions: {s: {seats: [a], steps: [{test: t, repeat: 2}]}}
conditions: {c: {teams: 1, players: {p: human}, sessions: [{session: s, seats: {a: p}}]}}
text: {score.pawns: Bauern}
pay: {bonus: last.pawns}  ### has no name "last"
