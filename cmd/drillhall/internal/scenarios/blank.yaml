title: A new scenario
about: Say here what the trainees are faced with.
duration: 15m

roles:
  trainee:
    kind: trainee
    label: Trainee
    brief: Tell the trainee here who they are, and what is expected of them.

layouts:
  site:
    label: The site
    size: [40, 30]
    starts:
      trainee: {at: [5, 15]}
