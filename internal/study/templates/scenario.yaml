# BinSubaih, Maddock and Romano's comparison of an exercise in 3D with the same one on a
# drawing. Each trainee does both, in counterbalanced order. Where they had actors, stand-ins
# answer from the script. The questions are our own, and have not been validated.
#
# Some marks need a person's judgement. Give those afterwards: in the console, open each
# trial's replay and then its debrief. The export's table of measures then includes them.
#
{{template "head" .}}
title: Investigating a traffic accident

instructions:
  task:
    text: |
      ## The exercise

      You will deal with a traffic accident twice: once by walking about the scene, and once
      by moving a token on a drawing of it. Each time you have up to half an hour.

      Do all that you would at a real accident. Click a thing or a person to see what you can
      do with them. The drivers and the operations room are played by a program, which cannot
      follow your own words: type a question, then choose the nearest of those that it offers.
      Press **Finish** when you are done.

# For a scenario of your own, put its folder beside this file, give that as "scenario", and
# cast its roles below. Add "plan: generate" for a fresh sequence of events in each trial.
trials:
  in-3d:
    game: scenario
    preset: 3d
    set: &scenario {scenario: accident, layout: junction, duration: 30m}
  on-the-plan:
    game: scenario
    preset: plan
    set: *scenario

questionnaires:
  presence:
    title: The exercise that you have just done
    questions:
      there: {ask: "It felt as if I were at the roadside.", likert: &agreement [Strongly disagree, Disagree, Neither, Agree, Strongly agree]}
      room: {ask: "I lost track of the room that I am sitting in.", likert: *agreement}
      acted: {ask: "I went about it as I would at a real accident.", likert: *agreement}
      memory: {ask: "I expect to remember it as an accident that I attended.", likert: *agreement}
      company: {ask: "It felt as if the drivers were at the scene with me.", likert: *agreement}
      noticed: {ask: "The others seemed to know that I was there.", likert: *agreement}
      manner: {ask: "I minded how I came across to them.", likert: *agreement}

sessions:
  both:
    seats: [trainee, others]
    instructions: [task]
    steps:
      - counterbalance:
          - steps:
              - {test: in-3d, cast: &cast {officer.1: trainee, driver_a: others, driver_b: others, operations: others}}
              - {ask: presence}
          - steps:
              - {test: on-the-plan, cast: *cast}
              - {ask: presence}

# Someone who is cut off can come back to where they were.
dropout: {in_trial: pause, grace: 10m}

conditions:
  trainees:
    teams: 6              # how many to recruit; here a team is one person
    players: {trainee: human, stand-in: {agent: expert}}
    sessions:
      - {session: both, seats: {trainee: trainee, others: stand-in}}
