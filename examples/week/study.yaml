# yaml-language-server: $schema=../../docs/study.schema.json
#
# Ten sessions in a week, for people from Prolific and people in a lab.
# Before using it, complete consent.md and replace the codes under "pay".
format: 1
name: week
title: Learning Space Fortress
seed: 2027

enrolment:
  by: [recruiter, password, roster]   # Prolific, people who walk in, and the lab's own list
  share: true                         # partners in the lab can use one workstation

consent:
  version: "1"
  file: consent.md
  options:
    data: {text: I agree that my play and my answers are stored and analysed., required: true}
    share: My data may be published under a pseudonym.

check: {round_trip: 150ms, frame_rate: 30, window: 1024x600, devices: [keyboard]}

instructions:
  rules: {file: pages/rules.md}
  roles: {file: pages/roles.md}
  testing: {text: "You play the next games **alone**, with every control. Their totals count towards your bonus."}
  aiming: {text: "In this game your ship cannot move. Turn, and shoot each mine as quickly as you can."}
  debrief: {file: pages/debrief.md}
debrief: debrief

questionnaires:
  quiz:
    title: Before you play
    tries: 3
    questions:
      fortress:
        ask: How do you destroy the fortress?
        choice: [Fire as fast as possible, Weaken it with spaced hits and then fire twice quickly, Fly into it]
        correct: Weaken it with spaced hits and then fire twice quickly
      foe:
        ask: A mine shows one of your three foe letters. What do you do first?
        choice: [Shoot it, Press the identify key twice, Wait for it to go]
        correct: Press the identify key twice
  background:
    title: About you
    questions:
      games: {ask: "How often do you play action video games?", likert: [Never, Yearly, Monthly, Weekly, Daily]}
      hand: {ask: "Which hand do you write with?", choice: [Left, Right, Either], optional: true}
  workload:
    text: Think of the practice games that you have just played.
    questions:
      demand: {ask: "How mentally demanding were they?", slider: {from: 0, to: 100, step: 5, low: Not at all, high: Extremely}}
      effort: {ask: "How hard did you work?", likert: [Not at all, Slightly, Moderately, Very, Extremely]}
  closing:
    title: Last questions
    questions:
      strategy: {ask: "How did your way of playing change over the week?", text: long}
      trouble: {ask: "Did anything go wrong?", text: long, optional: true}

trials:
  solo: &solo
    game: fortress
    roles:
      player: {controls: all}
  aiming: {game: fortress, preset: aiming, instructions: [aiming]}
  alone:
    <<: *solo
    adapt: &mines                     # mines speed up as players learn to deal with them
      mine.speed: "min(value + 0.5, 6) if last.speed > 200 else max(value - 0.5, 3)"
  shared: {game: fortress, adapt: *mines}

intake:
  - {ask: quiz, instructions: [rules]}
  - {ask: background}
  - {practice: solo}
  - {test: solo, repeat: 2, instructions: [testing]}

sessions:
  together:
    seats: [a, b]
    instructions: [roles]
    steps:
      - repeat: 3
        emphasis: &stages             # each lasts from four games to twelve, and ends when its score stops rising
          order: [control, velocity, speed, points, total]
          advance: >
            len(run) >= 12 or len(run) >= 4 and
            mean([getattr(t, t.emphasis) for t in run[-2:]]) <= mean([getattr(t, t.emphasis) for t in run[-4:-2]])
        counterbalance:
          - {practice: shared, cast: {pilot: a, manager: b}}
          - {practice: shared, cast: {pilot: b, manager: a}}
      - {ask: workload}
      - &tests {test: solo, repeat: 2, instructions: [testing]}
  alone:
    seats: [a]
    steps:
      - {practice: alone, repeat: 6, emphasis: *stages}
      - {ask: workload}
      - *tests
  last together:
    seats: [a, b]
    steps: &last
      - counterbalance:
          - {test: solo, repeat: 4, instructions: [testing]}
          - {test: aiming, repeat: 2}
      - {ask: closing}
  last alone: {seats: [a], steps: *last}

conditions:
  partner:
    teams: 40
    players: {first: human, second: human}
    sessions:
      - {session: together, repeat: 9, seats: {a: first, b: second}}
      - {session: last together, seats: {a: first, b: second}}
  control:
    teams: 80
    players: {first: human}
    sessions:
      - {session: alone, repeat: 9, seats: {a: first}}
      - {session: last alone, seats: {a: first}}

assignment:
  block: 2
  strata: {baseline: total, cuts: [0, 1000]}   # take these from a pilot

schedule:
  rest: 3h
  within: 2d
  sessions:
    10: {rest: 12h}                   # a night's sleep before the last tests
  # To have teams book their sessions, add time_zone: Europe/London at the top level, and:
  # slots:
  #   - {from: 2027-01-11, to: 2027-01-17, at: ["09:00", "14:30", "19:00"], length: 45m, places: 40}

dropout: {in_trial: pause, no_show: re-pair, wait: 10m}

pay:
  codes:
    finished: CODE-FINISHED
    declined: CODE-DECLINED
    screened_out: CODE-SCREENED
    full: CODE-FULL
    unmatched: CODE-UNMATCHED
    stranded: CODE-STRANDED
    lapsed: CODE-LAPSED
  sessions: {1: CODE-1, 5: CODE-5}
  return: https://app.prolific.com/submissions/complete?cc={code}
  bonus: "min(0.0001 * sum([max(t.total, 0) for t in past if t.kind == 'test' and t.name == 'solo']), 10)"
  waiting: {per_minute: 0.15, up_to: 6}
