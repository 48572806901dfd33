format: 1
name: x
seed: 0
trials: {t: {game: fortress}}
sessions: {s: {seats: [a], steps: [{test: t}]}}
conditions: {c: {teams: 1, players: {p: human}, sessions: [{session: s, repeat: 3, seats: {a: p}}]}}
enrolment: {opens: 2027-01-04T09:00Z, closes: 2027-01-05}  ### a date needs the study's time zone
schedule: {opens: 2027-01-11, slots: {from: 2027-01-11, at: "9:00", length: 1h}}
=====
format: 1
name: x
seed: 0
trials: {t: {game: fortress}}
sessions: {s: {seats: [a], steps: [{test: t}]}}
conditions: {c: {teams: 1, players: {p: human}, sessions: [{session: s, repeat: 3, seats: {a: p}}]}}
time_zone: Local  ### IANA
schedule: {opens: 2027-01-11, slots: {from: 2027-01-11, at: "9:00", length: 1h}}
=====
format: 1
name: x
seed: 0
trials: {t: {game: fortress}}
sessions: {s: {seats: [a], steps: [{test: t}]}}
conditions: {c: {teams: 1, players: {p: human}, sessions: [{session: s, repeat: 3, seats: {a: p}}]}}
time_zone: Europe/London
enrolment: {opens: 2027-01-04, closes: 2027-01-03}  ### closes must be later than opens
schedule:
  rest: 3h
  within: 3h  ### within (3h) must be more than rest (3h)
  opens: 01/02/2027  ### ambiguous
  slots:
    - {from: 2027-01-11, to: 2027-01-10, at: "25:00", length: 45}  ### earlier than from ### a time of day ### with its unit
    - {from: 2027-01-11 09:00, length: 1h}  ### is a day alone ### needs the key "at"
    - {from: 2027-01-11, to: 2027-01-15, at: [9:00, 9am], length: 1h}  ### another slot starts at 2027-01-11 09:00
    - {from: 2027-03-27, to: 2027-03-29, at: "01:30", length: 1h}  ### skip 2027-03-28 01:30
    - {from: 2027-01-01, to: 2037-01-01, at: "12:00", length: 1h}  ### up to 2000 slots
  sessions:
    1: {rest: 1h, within: none}  ### session 1 has none
    2: {rest: 3d}  ### must be more than rest (3d)
    02: {rest: 0}  ### is given twice
    4: {book: perhaps}  ### no condition has a session 4 ### true or false
=====
format: 1
name: x
seed: 0
trials: {t: {game: fortress}}
sessions: {s: {seats: [a], steps: [{test: t}]}}
conditions: {c: {teams: 1, players: {p: human}, sessions: [{session: s, repeat: 3, seats: {a: p}}]}}
schedule: {sessions: {2: {book: true}}}  ### there is nothing to book
=====
format: 1
name: x
seed: 0
trials: {t: {game: fortress}}
sessions: {s: {seats: [a], steps: [{test: t}]}}
conditions: {c: {teams: 1, players: {p: human}, sessions: [{session: s, repeat: 3, seats: {a: p}}]}}
time_zone: UTC
schedule:
  sessions:
    1: {opens: 2027-01-12}
    3: {closes: 2027-01-11}  ### session 3 closes at 2027-01-11 23:59, and cannot be begun until 2027-01-12 00:00
=====
format: 1
name: x
seed: 0
trials: {t: {game: fortress}}
sessions: {s: {seats: [a], steps: [{test: t}]}}
conditions: {c: {teams: 1, players: {p: human}, sessions: [{session: s, repeat: 3, seats: {a: p}}]}}
time_zone: UTC
schedule: {rest: 1d, opens: 2027-01-11, closes: 2027-01-12}  ### session 3 closes
=====
format: 1
name: x
seed: 0
trials: {t: {game: fortress}}
sessions: {s: {seats: [a], steps: [{test: t}]}}
conditions: {c: {teams: 1, players: {p: human}, sessions: [{session: s, repeat: 3, seats: {a: p}}]}}
time_zone: UTC
schedule:
  slots: {from: 2027-01-11, to: 2027-01-13, at: "9:00", length: 1h}
  sessions:
    2: {opens: 2027-01-12 10:00, closes: 2027-01-12}  ### session 2 must be booked, and no slot
=====
format: 1
name: x
seed: 0
trials: {t: {game: fortress}}
sessions: {s: {seats: [a], steps: [{test: t}]}}
conditions: {c: {teams: 1, players: {p: human}, sessions: [{session: s, repeat: 3, seats: {a: p}}]}}
time_zone: UTC
schedule: {rest: 3h, slots: {from: 2027-01-11, at: ["9:00", "14:00"], length: 1h}}  ### session 3 must be booked
=====
format: 1
name: x
seed: 0
trials: {t: {game: fortress}}
sessions: {s: {seats: [a], steps: [{test: t}]}}
conditions: {c: {teams: 1, players: {p: human}, sessions: [{session: s, repeat: ten, seats: {a: p}}]}}  ### a whole number
schedule: {sessions: {10: {rest: 1d}}}
