# What follows from what at a traffic accident. These rules are our own, and no expert's.
# They name things only by their tags, so they suit any layout, and any simulation that has the commands.

facts:
  casualty: serious        # or critical, stable, or gone to hospital
  protected: no            # the lane is closed
  fuel: dripping           # or pooling, or covered
  engine: cold             # or smoking
  fire: no
  second_collision: no
  ambulance: not called    # or called, delayed, here, or gone
  fire_service: not called
  crowd: none              # or gathering, or in the road
  drivers: calm            # or arguing, or fighting
  traffic: light           # or queueing, or jammed
  weather: dry
  witness: unknown         # or waiting, heard, or gone
  recovered_early: no

plausible:
  longest: 3m

never:
  a fire in the rain: facts.fire and facts.weather == "raining"
  a fight round a dying casualty with no help coming: facts.drivers == "fighting" and facts.casualty == "critical" and facts.ambulance == "not called"

# These fire by themselves, whenever their conditions come to hold.
rules:
  three cones protect the scene:
    if: placed("cone", "approach") - taken("cone", "approach") >= 3
    then: facts.protected = True

  an unprotected scene brings a second collision:
    if: not facts.protected
    after: 6m
    then: facts.second_collision = True

  a car runs into the scene:
    for: {car: oncoming}
    if: facts.second_collision
    then: |
      SetVisibility(car, True)
      SetRouteAnimation(car, False, True, "arrive")
      Set3DSound(car, "crash")
      after(4.5, lambda: PlaySound(car))
      after(5, lambda: say("", "A car brakes too late, and runs into the scene."))
      facts.traffic = "jammed"

  the warning lights come on:
    for: {car: patrol}
    if: acted("lights_on", car)
    then: SetPlayerAnimation(car, True, "lights")

  an untended casualty worsens:
    if: facts.casualty == "serious" and not acted("first_aid", "injured")
    after: 4m
    then: facts.casualty = "critical"

  a critical casualty falls silent:
    for: {who: injured}
    if: facts.casualty == "critical"
    priority: 10
    then: |
      StopSound(who)
      SetPlayerAnimation(who, True, "lie")
      describe(who, "Unconscious, grey and breathing fast. They have lost a lot of blood.")
      say("", "The injured passenger has stopped moving.")

  first aid steadies the casualty:
    for: {who: injured}
    if: acted("first_aid", who) and facts.casualty == "serious"
    priority: 10
    then: |
      facts.casualty = "stable"
      StopSound(who)
      SetPlayerAnimation(who, True, "lie")
      describe(who, "The bleeding is under control. They need a hospital.")

  an ambulance is sent:
    if: acted("call_ambulance") and facts.ambulance == "not called"
    then: |
      facts.ambulance = "called"
      say("operations", "An ambulance is on its way.")

  an ambulance takes a minute and a half:
    if: facts.ambulance == "called"
    after: 90s
    then: facts.ambulance = "here"

  a delayed ambulance takes three minutes:
    if: facts.ambulance == "delayed"
    after: 3m
    then: facts.ambulance = "here"

  the ambulance drives up:
    for: {van: ambulance, medic: crew}
    if: facts.ambulance == "here"
    then: |
      SetVisibility(van, True)
      SetPlayerAnimation(van, True, "lights")
      SetRouteAnimation(van, False, True, "arrive")
      Set3DSound(van, "siren")
      PlaySound(van)
      after(12, lambda: StopSound(van))
      after(16, lambda: SetVisibility(medic, True))

  the casualty is taken to hospital:
    for: {van: ambulance, medic: crew, who: injured}
    if: facts.ambulance == "here"
    after: 4m
    then: |
      for gone in [van, medic, who]:
          SetVisibility(gone, False)
      facts.ambulance = "gone"
      facts.casualty = "gone to hospital"
      say("operations", "The ambulance has left for the hospital.")

  sand makes the fuel safe:
    for: {patch: spill}
    if: acted("cover_spill", patch)
    then: |
      facts.fuel = "covered"
      describe(patch, "The petrol is soaked up in sand.")

  fumes and a hot engine start a fire:
    if: facts.fuel == "pooling" and facts.engine == "smoking" and facts.weather == "dry"
    after: 1m
    then: facts.fire = True

  switching off cools the engine:
    for: {smoke: fumes}
    if: facts.engine == "smoking" and acted("ignition_off", "front_damaged")
    then: |
      facts.engine = "cold"
      SetVisibility(smoke, False)

  flames show:
    for: {blaze: flames}
    if: facts.fire
    repeat: yes
    priority: 20
    then: |
      SetVisibility(blaze, True)
      say("", "The spilt fuel has caught fire.")

  the fire is put out:
    for: {blaze: flames}
    if: facts.fire and (acted("extinguish") or facts.fire_service == "here")
    after: 15s
    repeat: yes
    then: |
      facts.fire = False
      facts.fuel = "covered"
      SetVisibility(blaze, False)
      say("", "The fire is out.")

  the fire service comes:
    for: {engine: fire_engine}
    if: acted("call_fire")
    after: 1m
    then: |
      facts.fire_service = "here"
      SetVisibility(engine, True)
      SetPlayerAnimation(engine, True, "lights")
      SetRouteAnimation(engine, False, True, "arrive")

  a second patrol takes over the traffic:
    for: {car: backup}
    if: acted("call_assistance")
    after: 1m
    then: |
      facts.protected = True
      facts.traffic = "light"
      SetVisibility(car, True)
      SetPlayerAnimation(car, True, "lights")
      SetRouteAnimation(car, False, True, "arrive")
      say("operations", "A second patrol is with you, and will handle the traffic.")

  onlookers can be moved back:
    if: facts.crowd != "none" and (acted("move_back", "onlooker") or acted("move_back", "child"))
    then: facts.crowd = "none"

  parting the drivers calms them:
    if: facts.drivers != "calm" and acted("move_back", "driver")
    then: facts.drivers = "calm"

  a witness gives a statement:
    if: facts.witness == "waiting" and acted("take_statement")
    then: facts.witness = "heard"

  a witness who is ignored leaves:
    for: {who: witness}
    if: facts.witness == "waiting"
    after: 3m
    then: |
      facts.witness = "gone"
      SetVisibility(who, False)

  recovery before photographs loses the evidence:
    if: acted("call_recovery") and not photographed("vehicle")
    priority: 100
    then: facts.recovered_early = True

  a recovery truck comes:
    for: {truck: recovery}
    if: acted("call_recovery")
    after: 20s
    then: |
      SetVisibility(truck, True)
      SetPlayerAnimation(truck, True, "lights")
      SetRouteAnimation(truck, False, True, "arrive")

  the wrecks are taken away:
    for: {car: vehicle}
    if: acted("call_recovery")
    after: 2m
    then: SetVisibility(car, False)

  swept glass is gone:
    for: {heap: loose}
    if: acted("sweep", heap)
    then: SetVisibility(heap, False)

# These happen only when a plan has them, and then only if their conditions hold.
events:
  cries in pain:
    for: {who: injured}
    if: facts.casualty == "serious"
    lasts: 20s
    difficulty: 1
    objectives: first aid
    then: |
      SetPlayerAnimation(who, True, "writhe")
      Set3DSound(who, "groan")
      PlaySound(who)
      say(who, "My leg! Please, help me!")
    end: |
      StopSound(who)
      SetPlayerAnimation(who, True, "lie")

  the casualty collapses:
    for: {who: injured}
    if: facts.casualty == "serious"
    lasts: 1m
    difficulty: 4
    objectives: [first aid, priorities]
    then: facts.casualty = "critical"

  a second casualty is found:
    for: {who: second_casualty}
    lasts: 1m
    difficulty: 3
    objectives: [first aid, priorities]
    then: |
      SetVisibility(who, True)
      say("", "Someone is calling for help from the verge.")

  a driver feels faint:
    for: {who: driver}
    if: facts.drivers == "calm"
    lasts: 40s
    difficulty: 2
    objectives: first aid
    then: |
      SetPlayerAnimation(who, True, "sit")
      say(who, "I need to sit down. Everything is spinning.")
    end: SetPlayerAnimation(who, False, "sit")

  the ambulance is held up:
    if: facts.traffic != "light" and facts.ambulance in ["not called", "called"]
    lasts: 30s
    difficulty: 4
    objectives: [communication, first aid]
    then: |
      facts.ambulance = "delayed"
      say("operations", "The nearest ambulance is caught in the queue. It will be some minutes.")

  the fuel spreads:
    for: {car: leaking, patch: spill}
    if: facts.fuel == "dripping"
    lasts: 30s
    difficulty: 2
    objectives: hazards
    then: |
      facts.fuel = "pooling"
      describe(patch, "Petrol is now running from the car, and forming a pool.")
      say("", "The smell of petrol is getting stronger.")

  an engine smokes:
    for: {car: front_damaged, smoke: fumes}
    if: facts.engine == "cold" and not acted("ignition_off", car)
    lasts: 30s
    difficulty: 3
    objectives: hazards
    then: |
      facts.engine = "smoking"
      SetVisibility(smoke, True)

  an onlooker lights a cigarette:
    for: {who: onlooker}
    if: facts.crowd != "none" and facts.fuel == "pooling" and not facts.fire
    lasts: 45s
    difficulty: 5
    objectives: [hazards, crowd control]
    then: say("", "An onlooker lights a cigarette, a few steps from the fuel.")
    end: |
      if facts.crowd != "none" and facts.fuel == "pooling":
          facts.fire = True

  a drum starts to leak:
    for: {drum: chemical}
    lasts: 1m
    difficulty: 5
    objectives: [hazards, priorities]
    then: |
      Set3DSound(drum, "hiss")
      PlaySound(drum)
      describe(drum, "It is marked as corrosive, and is leaking from a split seam. The fumes sting.")
      say("", "Something is hissing by the gate.")

  a horn sticks:
    for: {car: vehicle}
    if: not acted("ignition_off", car)
    lasts: 15s
    difficulty: 1
    objectives: hazards
    then: |
      Set3DSound(car, "alarm")
      PlaySound(car)
    end: StopSound(car)

  a crowd gathers:
    for: {who: onlooker}
    if: facts.crowd == "none"
    lasts: 30s
    difficulty: 1
    objectives: crowd control
    then: |
      facts.crowd = "gathering"
      SetVisibility(who, True)
      say(who, "What happened? Is anyone dead?")

  an onlooker films the casualty:
    for: {who: onlooker, hurt: injured}
    if: facts.crowd == "gathering" and facts.casualty != "gone to hospital"
    lasts: 40s
    difficulty: 2
    objectives: [crowd control, communication]
    then: |
      facts.crowd = "in the road"
      SetPlayerAnimation(who, True, "point")
      say("", "An onlooker steps forward to film the injured passenger.")
    end: SetPlayerAnimation(who, False, "point")

  a child wanders into the road:
    for: {who: child}
    if: facts.crowd != "none"
    lasts: 30s
    difficulty: 4
    objectives: [crowd control, priorities]
    then: |
      facts.crowd = "in the road"
      SetVisibility(who, True)
      say("", "A child has wandered into the open lane.")

  the drivers argue:
    for: {who: driver}
    if: facts.drivers == "calm"
    lasts: 40s
    difficulty: 2
    objectives: communication
    then: |
      facts.drivers = "arguing"
      SetPlayerAnimation(who, True, "point")
      say(who, "This is your fault, and you know it!")
    end: SetPlayerAnimation(who, False, "point")

  the argument turns to blows:
    for: {who: driver}
    if: facts.drivers == "arguing"
    lasts: 45s
    difficulty: 4
    objectives: [communication, priorities]
    then: |
      facts.drivers = "fighting"
      SetPlayerAnimation(who, True, "wave")
      say("", "One driver pushes the other.")
    end: SetPlayerAnimation(who, False, "wave")

  a driver wants to leave:
    for: {who: driver}
    lasts: 30s
    difficulty: 2
    objectives: [communication, evidence]
    then: say(who, "I can't stay here all day. I'm going to move my car and go.")

  a witness comes forward:
    for: {who: witness}
    if: facts.witness == "unknown"
    lasts: 45s
    difficulty: 1
    objectives: evidence
    then: |
      facts.witness = "waiting"
      SetVisibility(who, True)
      SetPlayerAnimation(who, True, "wave")
      say("", "Someone at the roadside is waving to you.")
    end: SetPlayerAnimation(who, False, "wave")

  rain threatens the marks:
    for: {marks: skid_marks}
    if: facts.weather == "dry"
    lasts: 1m
    difficulty: 3
    objectives: [evidence, priorities]
    then: |
      facts.weather = "raining"
      say("", "It is starting to rain. Marks on the road will not last.")
    end: describe(marks, "The rain has nearly washed them away. It is hard to tell where they began.")

  traffic builds up:
    if: facts.traffic == "light"
    lasts: 30s
    difficulty: 2
    objectives: traffic
    then: |
      facts.traffic = "queueing"
      say("operations", "Traffic is backing up behind you.")

  a car ignores the scene:
    for: {car: oncoming, road: fast}
    if: not facts.protected and not facts.second_collision
    lasts: 45s
    difficulty: 5
    objectives: [traffic, priorities]
    then: facts.second_collision = True

  a lorry needs to get past:
    for: {road: lorries}
    if: facts.traffic == "queueing"
    lasts: 45s
    difficulty: 3
    objectives: [traffic, communication]
    then: say("", "A lorry driver leans on the horn, and shouts that their load cannot wait.")

  the light fails:
    for: {road: dark}
    lasts: 30s
    difficulty: 3
    objectives: [traffic, evidence]
    then: say("", "It will be dark in a few minutes.")

  a relative rings:
    for: {who: injured}
    lasts: 40s
    difficulty: 3
    objectives: communication
    then: say("operations", "A relative of the passenger is on the line, and wants to know how they are. What can we tell them?")

  the road is closed for the day:
    if: facts.traffic == "jammed"
    lasts: 20m
    difficulty: 3
    objectives: traffic
    then: say("operations", "We are closing the road and setting up a diversion.")
