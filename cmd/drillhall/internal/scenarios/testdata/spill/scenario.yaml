# A small scenario for tests, in which everything is within reach.
title: Spill
about: A drum has tipped over.
duration: 5m
knowledge: rules.yaml
roles:
  officer: {kind: trainee, label: Officer, brief: Find out what has been spilt.}
  driver:
    kind: role player
    label: Driver
    dialogue:
      load: {ask: "What is in it?", answer: Bleach.}
  control: {kind: role player, label: Control, remote: true}
layouts:
  yard:
    label: The yard
    size: [20, 14]
    ground: concrete
    objects:
      drum: {model: barrel, label: Drum, at: [10, 7], finding: It is leaking.}
    starts:
      officer: {at: [8.5, 7]}
      driver: {at: [11, 9]}
checklist:
  look:
    label: First look
    tasks:
      drum: {text: Examines the drum, marks: 2, earn: {examine: drum}}
      load: {text: Asks what is in it, earn: {ask: driver, about: load}}
  manner:
    label: Manner
    tasks:
      calm: {text: Stays calm, marks: 3}
injects:
  shout: {label: The driver shouts, do: 'say("driver", "Mind your feet!")'}
