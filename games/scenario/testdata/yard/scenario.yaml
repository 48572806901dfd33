title: Yard
duration: 20s
roles:
  guard: {kind: trainee, count: 2, carries: {flag: 2}, brief: Look round the yard.}
  keeper:
    kind: role player
    brief: You lost the key.
    dialogue:
      key: {ask: "Where is the key?", answer: In the shed.}
  office:
    kind: role player
    remote: true
    dialogue:
      time: {ask: "What is the time?", answer: Noon.}
items:
  flag: {model: marker, label: Flag}
objects:
  ghost: {model: person, label: Ghost, hidden: true, finding: Pale.}
layouts:
  yard:
    size: [30, 20]
    scenery:
      - {model: wall, at: [15, 8], size: [16, 0.2, 3], heading: 90}
    objects:
      crate: {model: crate, label: Crate, at: [7, 5], size: [2, 2, 1], finding: It is empty., tags: [lid]}
      line: {model: tracks, label: Line, at: [5, 12], size: [4, 0.5, 0.01]}
      safe: {model: box, label: Safe, at: [16, 5], finding: It is locked.}
      ghost: {at: [5, 9]}
    zones:
      gate: {at: [4, 17], size: [4, 4]}
    starts:
      guard: {at: [4, 5]}
      keeper: {at: [4, 9]}
  field:
    size: [10, 10]
    starts:
      guard: {at: [2, 2]}
      keeper: {at: [8, 8]}
actions:
  open: {label: Open, on: lid, result: It creaks.}
  whistle: {label: Whistle}
checklist:
  round:
    label: The round
    tasks:
      look: {text: Looks in the crate, marks: 2, earn: {examine: crate}}
      flag: {text: Flags the gate, prompt: Put a flag at the gate., earn: {place: flag, in: gate}}
      polite: {text: Is polite, marks: 3}
