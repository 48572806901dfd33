format: 1
name: x
seed: 0
trials: {t: {game: fortress}}
sessions: {s: {seats: [a], steps: [{test: t}]}}
conditions: {c: {teams: 1, players: {p: human}, sessions: [{session: s, repeat: 3, seats: {a: p}}]}}
language: Hebrew  ### write a BCP 47 tag
text:
  wait.titel: x  ### did you mean "wait.title"?
  wait.title: x
  Wait.Title: y  ### is given twice
  role.gunner: x  ### there is no phrase "role.gunner"
  refusal.not_open: "{tiem}"  ### has no blank "{tiem}"; did you mean "{time}"?
  refusal.full: "{time}"  ### has no blank "{time}"; there are none
  score.total:  ### score.total is empty
enrolment:
  by: [link, Link, email]  ### is given twice ### people cannot enrol by "email"
  parameter: PID
  share: maybe  ### must be true or false
consent:  ### needs the key "version" ### consent needs the key "text" or "file"
  options:
    data: {required: true}  ### an option needs the key "text"
    share: [a]  ### must be a single value
check:
  round_trip: 150  ### write a time with its unit
  frame_rate: 0  ### from 1 to 1000
  window: 1024  ### a width and a height
  devices: [tapper]  ### cannot try the device "tapper"
debrief: thanks  ### there is no instruction "thanks"
assignment:
  block: 0  ### from 1 to 100
  strata:
    baseline: total  ### tests in the intake, and there are none
    cuts: [5, 5, low]  ### cuts must rise ### write a number alone
dropout:
  in_trial: retry  ### there is no policy "retry"
  grace: 1h  ### must be from 1s to 10m
  wait: 2 days  ### must be from 5s to 1d
  agent: expert
pay:
  codes: {finshed: A}  ### did you mean "finished"?
  sessions: {4: A, first: B}  ### the longest has 3 ### by its number
  return: https://example.org/done  ### put {code} where
  waiting: {per_minute: -1, up_to: "1,000"}  ### must be more than 0 ### can be read in two ways
=====
format: 1
name: x
seed: 0
trials: {t: {game: fortress}}
sessions: {s: {seats: [a], steps: [{test: t}]}}
conditions: {c: {teams: 1, players: {p: human}, sessions: [{session: s, repeat: 3, seats: {a: p}}]}}
text: none.yaml  ### cannot read "none.yaml"
enrolment: {parameter: PID}  ### add recruiter to by
dropout: {agent: expert}  ### agent names a substitute
pay: {return: "javascript:{code}"}  ### starts with https://
intake:
  - {test: t, cast: {pilot: a}}  ### a step of the intake has no cast
  - counterbalance: [{test: t}, {test: t}]  ### the intake cannot be counterbalanced
assignment: {strata: {baseline: totl, cuts: 0}}  ### has no score "totl"
=====
format: 1
name: x
seed: 0
trials: {t: {game: fortress}}
sessions: {s: {seats: [a], steps: [{test: t}]}}
conditions: {c: {teams: 1, players: {p: human}, sessions: [{session: s, repeat: 3, seats: {a: p}}]}}
enrolment: {by: recruiter, parameter: "?PID="}  ### only the name that comes before =
dropout: {no_show: substitute, agent: exprt}  ### did you mean "expert"?
intake: [{test: u}]  ### there is no trial "u"
assignment: {strata: {baseline: total, cuts: [0]}}
=====
format: 1
name: x
seed: 0
trials: {t: {game: drill, roles: {one: {controls: [crew.say]}, two: {controls: [crew.run]}}}}
sessions: {s: {seats: [a, b], steps: [{test: t, cast: {one: a, two: b}}]}}
conditions: {c: {teams: 1, players: {p: human, q: human}, sessions: [{session: s, seats: {a: p, b: q}}]}}
dropout: {in_trial: substitute}  ### lacks the usual substitute, "expert"; choose from: idle, random
