rules:
  fumes are noticed:
    if: examined("drum")
    then: say("", "Your eyes sting.")
events:
  the drum hisses: {lasts: 1s, difficulty: 1, objectives: hazards, then: 'say("drum", "Hiss.")'}
  the driver coughs: {lasts: 1s, difficulty: 1, objectives: care, then: 'say("driver", "Ahem.")'}
  control calls: {lasts: 1s, difficulty: 1, objectives: talk, then: 'say("control", "Any news?")'}
