# Every key that concerns people, time and rules.
format: 1
name: people
seed: 0
language: he
text: {wait.title: "ממתינים", control.ship.turn: "פנייה", refusal.not_open: "{time}"}
time_zone: Europe/London

enrolment:
  by: [password, recruiter]
  opens: 2027-01-04 09:00
  closes: 2027-01-10
  share: true

consent:
  version: 1.10
  text: You may leave at any time.
  options:
    data: {text: I agree that my data are stored, required: true}
    share: My data may be shared

check: {round_trip: 150ms, frame_rate: 30, window: 1024x600, devices: [keyboard, mouse]}

instructions:
  welcome: {text: Welcome.}
  rules: {text: Destroy the fortress.}
  thanks: {text: Thank you.}
  truth: {text: Your partner was a program.}
debrief: thanks

questionnaires:
  workload:
    title: Workload
    text: Think of the *last* game.
    questions:
      effort: {ask: "How hard?", likert: [Low, Middling, High]}
      demand: {ask: "How demanding?", slider: {from: 0, to: 1, step: 0.1, low: Low, high: High}}
      hand: {ask: "Which hand?", choice: [Left, Right], multiple: true, optional: true}
      notes: {ask: "Anything else?", text: long}
  quiz:
    questions:
      goal: {ask: "Which is the goal?", choice: [A, B, C], correct: B}
      foes: {ask: "Which are foes?", choice: [Yes, No, 1.10], multiple: true, correct: [1.10, Yes]}

trials:
  solo: {game: fortress, roles: {player: {controls: all}}}
  shared:
    game: fortress
    adapt:
      mine.speed: min(value + 1, 8) if last.total > 500 else max(value - 1, 1)

intake:
  - {ask: quiz, instructions: [rules]}
  - {test: solo, repeat: 2}

sessions:
  together:
    seats: [a, b]
    instructions: [welcome]
    steps:
      - {ask: workload}
      - emphasis: {order: [control, Velocity], advance: "len(run) >= 2 and mean([t.control for t in run[-2:]]) > 500"}
        counterbalance:
          - {practice: shared, cast: {pilot: a, manager: b}}
          - steps: [{practice: shared, cast: {pilot: b, manager: a}}, {ask: workload}]
  apart: {seats: [a, b], steps: [{test: solo}]}

conditions:
  pair:
    teams: 2
    players: {p: human, q: human}
    sessions:
      - counterbalance:
          - {session: together, repeat: 2, seats: {a: p, b: q}}
          - {session: apart, seats: {a: p, b: q}}
  deceived:
    teams: 2
    debrief: truth
    players: {p: human, q: {agent: expert}}
    sessions: [{session: apart, seats: {a: p, b: q}}]

assignment:
  block: 2
  strata: {baseline: total, cuts: [0, 1000]}

schedule:
  rest: 3h
  within: 2 days
  slots:
    - {from: 2027-01-11, to: 2027-01-12, at: [14:30, "09:00"], length: 45m, places: 8}
    - {from: 2027-06-01, at: 9am, length: 1h}
  sessions:
    1: {book: false, closes: 2027-01-11 18:00}
    3: {within: none}

dropout: {in_trial: substitute, no_show: repair}

pay:
  codes: {finished: C1A2B3, screened_out: 007, lapsed: LATE}
  sessions: {1: CODE1, 2: CODE2}
  return: https://app.prolific.com/submissions/complete?cc={code}
  bonus: "0.001 * sum([t.total for t in past if t.kind == 'test'])"
  waiting: {per_minute: 0,15, up_to: 3}
