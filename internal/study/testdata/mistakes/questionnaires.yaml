format: 1
name: x
seed: 0
questionnaires:
  q:
    text: Hello.
    questions:
      a: {ask: A}  ### needs the key "likert", "choice", "slider" or "text"
      b: {ask: B, likert: [x, y], text: long}  ### not both likert and text
      c: {ask: C, likert: [x]}  ### from 2 to 11 options
      d: {ask: D, choice: [x, y, x]}  ### "x" is given twice
      e: {ask: E, text: "Why?"}  ### the question goes in ask
      f: {ask: F, slider: {from: 0, to: 10, step: 3}}  ### a step of 3 does not divide
      g: {ask: G, slider: {from: 0, to: 0.5}}  ### a step of 1 does not divide
      h: {ask: H, slider: {from: 5, to: 5}, correct: 5}  ### to must be more than from ### only a question with options
      i: {ask: I, likert: [x, y], multiple: true}  ### only a choice can be multiple
      j: {ask: J, choice: [x, y], correct: z}  ### has no option "z"; choose from: x, y
      k: {ask: K, choice: [x, y], correct: [x, y]}  ### only one can be correct
      l: {ask: L, choice: [x, y], correct: x, optional: true}  ### cannot be optional
      m: {ask: M, choise: [x, y]}  ### did you mean "choice"?
  survey: {tries: 2, questions: {a: {ask: A, text: short}}}  ### tries are for a quiz
  quiz: {tries: 2, questions: {a: {ask: A, choice: [x, y], corect: x}}}  ### did you mean "correct"?
trials: {t: {game: fortress}}
sessions:
  s:
    seats: [a]
    steps:
      - {ask: r}  ### there is no questionnaire "r"
      - {ask: q, cast: {pilot: a}, emphasis: speed}  ### has no cast ### has no emphasis
      - counterbalance: [{test: t}]  ### from 2 to 6 items, not 1
      - counterbalance: []  ### counterbalance is empty
  form:
    seats: [a]
    emphasis: speed  ### emphasis needs a trial
    steps: [{ask: q}]
  long: {seats: [a], steps: [{repeat: 1000, counterbalance: [{test: t}, {test: t}, {test: t}]}]}
conditions:
  forms: {teams: 1, players: {p: human}, sessions: [{session: form, seats: {a: p}}]}  ### at least one trial
  long: {teams: 1, players: {p: human}, sessions: [{session: long, seats: {a: p}}]}  ### repeats and orders written out
  square:
    teams: 1
    players: {p: human}
    sessions:
      - counterbalance: [{session: s, seats: {a: p}}]  ### from 2 to 6 items
      - counterbalanse: [{session: s, seats: {a: p}}, {session: z, seats: {a: p}}]  ### did you mean "counterbalance"? ### there is no session "z"
