# A traffic accident, after the experiment of BinSubaih, Maddock and Romano in "A Domain-Independent
# Multiplayer Architecture for Training". The paper gives five stages and 62 marks, and does not list
# the marks. This checklist is our own. It is no official procedure of any police force.
title: Traffic accident
about: Two cars have collided, and a passenger is badly hurt. Make the scene safe, then find out how it happened.
duration: 30m
script: script.star
knowledge: rules.yaml

roles:
  officer:
    kind: trainee
    label: Officer
    colour: "#1f3556"
    accent: "#d7e622"
    carries: {cone: 6, triangle: 2, marker: 4}
    brief: >
      You are on traffic patrol, and the operations room is calling you about a collision just ahead.
      Get the details by radio, deal with the scene, and work out what happened. Finish when the road can open again.

  driver_a:
    kind: role player
    label: Driver of the red car
    colour: "#8a4b2d"
    accent: "#2f3640"
    tags: [driver]
    finding: Shaken, but steady on their feet. There is a red mark from the seat belt, and no smell of drink.
    brief: >
      You drove the red car along the main road, late for work, at about 80 km/h where the limit is 50. You would rather
      not admit that. The blue car pulled out in front of you, and you braked hard. You were alone, and are not hurt.
    dialogue:
      hurt: {ask: "Are you hurt?", answer: "No, only shaken. See to the one from the other car.", words: [injured, pain, okay]}
      account: {ask: "What happened?", answer: "The blue car came straight out in front of me. I stood on the brakes, but there was no room.", words: [accident, tell, describe, cause]}
      speed: {ask: "How fast were you going?", answer: "Fifty, or a little over. I wasn't looking at the dial.", words: [speed, limit]}
      documents: {ask: "May I see your licence and insurance?", answer: "Here. They are both up to date.", words: [papers, registration, identity]}
      passengers: {ask: "Was anyone else in your car?", answer: "No, I was on my own.", words: [alone, passengers]}
      journey: {ask: "Where were you going?", answer: "To work. I was running late, if you must know.", words: [hurry, destination]}
      drink: {ask: "Have you had any alcohol or medicine?", answer: "Nothing at all.", words: [drunk, drugs, drinking]}
      moved: {ask: "Has your car been moved?", answer: "No. It is where it stopped.", words: [position]}

  driver_b:
    kind: role player
    label: Driver of the blue car
    colour: "#3f7d6b"
    accent: "#5b5347"
    tags: [driver]
    finding: Pale and tearful, with a small cut on the right hand. There is no smell of drink.
    otherwise: I don't know. It all happened so fast.
    brief: >
      You drove the blue car, with a friend beside you, and joined the main road without stopping, since you were looking
      at the map on your phone. Admit the phone only if you are asked about it. You helped your friend out of the car,
      and are frightened for them.
    dialogue:
      hurt: {ask: "Are you hurt?", answer: "Just my hand. Please, help my friend!", words: [injured, pain, okay]}
      account: {ask: "What happened?", answer: "I was pulling out, and the road looked empty. Then the red car was in my side.", words: [accident, tell, describe, cause]}
      stop: {ask: "Did you stop at the sign?", answer: "I slowed down. I don't think that I stopped completely.", words: [line, junction, give way]}
      phone: {ask: "Were you using a phone?", answer: "It was showing the map. I only looked at it for a second.", words: [mobile, distracted, texting]}
      documents: {ask: "May I see your licence and insurance?", answer: "Here is my licence. The insurance ran out last week.", words: [papers, registration, identity]}
      passengers: {ask: "Was anyone else in your car?", answer: "Only my friend, in the front. I helped them out.", words: [alone, passengers]}
      belt: {ask: "Was your passenger wearing a seat belt?", answer: "I don't think so.", words: [seatbelt]}
      drink: {ask: "Have you had any alcohol or medicine?", answer: "No, nothing.", words: [drunk, drugs, drinking]}

  operations:
    kind: role player
    label: Operations room
    remote: true
    otherwise: We have nothing on that.
    brief: >
      You took the emergency call. Give the officer only what they ask for, and confirm each request. One person can
      play this and a driver.
    dialogue:
      location: {ask: "Where exactly is it?", answer: "On the main road, about fifty metres ahead of you.", words: [location, address, place]}
      vehicles: {ask: "How many vehicles are involved?", answer: "Two cars, one red and one blue.", words: [cars]}
      injuries: {ask: "Is anyone injured?", answer: "The caller says that one passenger is badly hurt.", words: [casualties, hurt]}
      hazards: {ask: "Is there fire, or any other danger?", answer: "No fire is reported. The caller could smell fuel, and the road is partly blocked.", words: [hazards, fuel, blocked]}
      time: {ask: "When did it happen, and who called?", answer: "About four minutes ago. The driver of the red car called.", words: [time, caller]}
      records: {ask: "Please check both vehicles' records.", answer: "Neither is stolen. The blue car's insurance has lapsed.", words: [plates, registration, stolen]}
      hospital: {ask: "Which hospital will take the casualty?", answer: "The general hospital. We will pass on their condition.", words: [condition]}

items:
  cone: {model: cone, label: Traffic cone}
  triangle: {model: triangle, label: Warning triangle}
  marker: {model: marker, label: Evidence marker}

objects:
  patrol_car: {model: car, label: Patrol car, colour: white, accent: "#1f4fa3", text: POLICE, tags: [patrol], finding: Your own car. Its warning lights work.}
  car_a:
    model: car
    label: Red car
    colour: "#b3261e"
    dents: front
    tags: [vehicle, front_damaged]
    finding: The front is crushed, and the airbag has fired. It is in fifth gear. Nobody is inside.
  car_b:
    model: car
    label: Blue car
    colour: "#2a62b8"
    dents: right
    tags: [vehicle, leaking]
    finding: The passenger's door is driven in, with red paint on it. The passenger's belt is not stretched. Nobody is inside.
  passenger:
    model: person
    label: Injured passenger
    colour: "#c9a227"
    accent: "#39465e"
    animation: lie
    solid: false
    tags: [injured]
    finding: Conscious but confused, and bleeding heavily from the right leg. The injury is serious.
  skid_marks:
    model: tracks
    label: Skid marks
    tags: [evidence]
    finding: Two straight black marks lead up to the red car. They start dark, so its wheels locked at once.
  debris: {model: debris, label: Broken glass, size: [2.4, 2, 0.1], tags: [evidence, loose], finding: "Headlamp glass and flakes of both paints lie thickest here, in the red car's lane. This is the point of impact."}
  fuel: {model: stain, label: Wet patch, colour: "#2b2620", size: [2.2, 1.5, 0.01], tags: [spill], finding: "It is petrol, and it is still dripping from the blue car."}
  phone: {model: box, label: Mobile phone, size: [0.18, 0.1, 0.03], colour: "#15181d", solid: false, tags: [evidence], finding: "It lies by the blue car, and its cracked screen still shows a map."}
  stop_sign: {model: sign, label: Stop sign, colour: "#c4231a", text: STOP, finding: "It faces the way that the blue car came, and nothing hides it."}
  post: {model: lamp, label: Lamp post 14, text: "14", finding: "It is numbered, so it makes a good fixed point to measure from."}
  ambulance: {model: van, label: Ambulance, colour: white, accent: "#d2281e", text: AMBULANCE, hidden: true, tags: [ambulance, arrives], finding: The crew have taken over the casualty.}
  paramedic: {model: person, label: Paramedic, colour: "#1d7a4c", accent: "#d7e622", animation: kneel, hidden: true, tags: [crew], finding: They are busy with the casualty.}
  fire_engine: {model: truck, label: Fire engine, colour: "#c21f17", accent: white, text: FIRE, hidden: true, tags: [fire_engine, arrives]}
  second_patrol: {model: car, label: Second patrol, colour: white, accent: "#1f4fa3", text: POLICE, hidden: true, tags: [backup, arrives]}
  tow_truck: {model: truck, label: Recovery truck, colour: "#e8a513", accent: "#22262b", text: RECOVERY, size: [6.5, 2.3, 2.8], hidden: true, tags: [recovery, arrives]}
  late_car: {model: car, label: Grey car, colour: "#7c8188", dents: front, hidden: true, tags: [oncoming, arrives], finding: It ran into the scene with no warning. Its driver is not hurt.}
  flames: {model: fire, label: Fire, size: [2, 2, 2.8], above: 0.2, sound: crackle, hidden: true, tags: [flames]}
  fumes: {model: smoke, above: 0.8, hidden: true, tags: [fumes]}
  onlooker: {model: person, label: Onlooker, colour: "#7a3f8f", accent: "#30343b", hidden: true, tags: [onlooker], finding: They came after the crash and saw nothing of it.}
  witness: {model: person, label: Witness, colour: "#d9d2c3", accent: "#4a4038", hidden: true, tags: [witness], finding: "They say that the blue car never stopped, and that the red one was going very fast."}
  child: {model: person, label: Child, size: [0.35, 0.35, 1.15], colour: "#e06d2f", accent: "#2f4a7a", hidden: true, tags: [child], finding: They are not hurt. They have come to look.}
  cyclist: {model: person, label: Cyclist, colour: "#18a0b5", accent: "#20242a", animation: sit, solid: false, hidden: true, tags: [second_casualty], finding: They swerved to miss the crash and fell. A wrist may be broken.}

layouts:
  junction:
    label: Junction in town
    size: [120, 80]
    surfaces:
      - {material: paving, at: [97, 25], size: [42, 18]}
      - {material: gravel, at: [42, 73], size: [70, 2], heading: 128}
      - {material: paving, at: [60, 40], size: [600, 14]}
      - {material: paving, at: [70, 40], size: [600, 14], heading: 90}
      - {material: asphalt, at: [60, 40], size: [600, 9]}
      - {material: asphalt, at: [70, 40], size: [600, 9], heading: 90}
      - {material: paint, at: [-87, 40], size: [300, 0.15], dashes: [3, 3]}
      - {material: paint, at: [227, 40], size: [300, 0.15], dashes: [3, 3]}
      - {material: paint, at: [70, -66], size: [200, 0.15], heading: 90, dashes: [3, 3]}
      - {material: paint, at: [70, 146], size: [200, 0.15], heading: 90, dashes: [3, 3]}
      - {material: paint, at: [67.8, 34.6], size: [4.2, 0.45]}
      - {material: paint, at: [72.2, 45.4], size: [4.2, 0.45]}
      - {material: paint, at: [44, 44.2], size: [40, 0.1], colour: "#e2bd3a"}
      - {material: paint, at: [44, 35.8], size: [40, 0.1], colour: "#e2bd3a"}
      - {material: concrete, at: [58, 38.2], size: [0.8, 0.8], colour: "#4a4a4c", round: true}
      - {material: paint, at: [84, 40], size: [8.5, 3.2], heading: 90, dashes: [0.5, 0.5]}
    scenery:
      - {model: building, at: [14, 25], size: [16, 12, 9], colour: "#c9b79c", repeat: 2, step: [36, 0]}
      - {model: building, at: [32, 24], size: [15, 12, 13], colour: "#a5573f"}
      - {model: building, at: [88, 24], size: [16, 13, 7], colour: "#d8d3c8", accent: "#1f5a44", text: MARKET}
      - {model: building, at: [108, 24], size: [18, 12, 12], colour: "#8f9aa6"}
      - {model: building, at: [55, 7], size: [12, 14, 10], colour: "#b98a62", repeat: 2, step: [31, -1]}
      - {model: building, at: [90, 58], size: [18, 12, 8], colour: "#c4a484", repeat: 2, step: [21, 0]}
      - {model: building, at: [12, 58], size: [16, 12, 7], colour: "#b7bfb0"}
      # The town goes on beyond where anyone can walk.
      - {model: building, at: [130, 25], size: [15, 12, 9], colour: "#a5573f", repeat: 4, step: [36, 0]}
      - {model: building, at: [148, 25], size: [16, 12, 9], colour: "#d8d3c8", repeat: 3, step: [36, 0]}
      - {model: building, at: [133, 57], size: [16, 12, 12], colour: "#b9a58c", repeat: 5, step: [23, 0]}
      - {model: building, at: [-6, 25], size: [15, 12, 9], colour: "#a5573f", repeat: 4, step: [-21, 0]}
      - {model: building, at: [-10, 57], size: [16, 12, 9], colour: "#d8d3c8", repeat: 4, step: [-21, 0]}
      - {model: building, at: [55, -13], size: [12, 15, 9], colour: "#c9b79c", repeat: 3, step: [0, -20]}
      - {model: building, at: [86, -13], size: [12, 15, 9], colour: "#a5573f", repeat: 3, step: [0, -20]}
      - {model: building, at: [86, 90], size: [12, 15, 9], colour: "#b98a62", repeat: 3, step: [0, 20]}
      - {model: bush, at: [8, 32], size: [5, 1.2, 1.1], repeat: 4, step: [16, 0]}
      - {model: bush, at: [84, 50.4], size: [5, 1.2, 1.1], repeat: 4, step: [10.5, 0]}
      - {model: tree, at: [27, 51], repeat: 5, step: [8, 0]}
      - {model: tree, at: [31, 62], size: [0.6, 0.6, 9], repeat: 4, step: [9, 3]}
      - {model: bush, at: [61, 55], repeat: 4, step: [0, 4]}
      - {model: bench, at: [47, 48.6], heading: -90}
      - {model: lamp, at: [12, 34.6], heading: 90, repeat: 3, step: [22, 0]}
      - {model: lamp, at: [92, 45.4], heading: -90, repeat: 2, step: [20, 0]}
      - {model: sign, at: [40, 47.2], heading: 180, colour: white, accent: "#c4231a", text: "50"}
      - {model: car, at: [98, 36.6], heading: 180, colour: "#d9d9d2"}
      - {model: van, at: [106, 36.7], heading: 180, colour: "#35618f"}
    objects:
      patrol_car: {at: [24, 43.2]}
      car_a: {at: [66.4, 42.2], heading: 8}
      car_b: {at: [70.2, 42.9], heading: 68}
      passenger: {at: [76, 46.2], heading: 10}
      skid_marks: {at: [55.2, 42], size: [18, 1.6, 0.01]}
      debris: {at: [67.6, 39.9]}
      fuel: {at: [71.9, 41.2]}
      phone: {at: [72.6, 43.6], heading: 30}
      stop_sign: {at: [64.6, 33.8], heading: -90}
      post: {at: [63.6, 45.6], heading: -90}
      ambulance: {at: [82, 42.4]}
      paramedic: {at: [76.2, 47.2], heading: -90}
      fire_engine: {at: [58, 37.6]}
      second_patrol: {at: [17, 43.2]}
      tow_truck: {at: [47, 37.6]}
      late_car: {at: [61.6, 42.6], heading: -9}
      flames: {at: [71.2, 41.6]}
      fumes: {at: [68, 42.4]}
      onlooker: {at: [77, 34.4], heading: 130}
      witness: {at: [60, 34.2], heading: 50}
      child: {at: [74.6, 37.5], heading: 130}
    zones:
      entry: {at: [-20, 38.5], size: [4, 4]}
      approach: {at: [37, 42.3], size: [14, 4.5], label: Approach, tags: [town]}
      scene: {at: [68, 42], size: [22, 14], label: Scene}
      impact: {at: [67.6, 39.6], size: [4, 2.6], label: Point of impact}
    starts:
      officer: {at: [27.5, 45.4], heading: -4}
      driver_a: {at: [61.5, 46], heading: 200}
      driver_b: {at: [78, 45.8], heading: 170}

  country:
    label: Country road at dusk
    size: [140, 70]
    light: dusk
    surfaces:
      - {material: sand, at: [30, -30], size: [90, 100], colour: "#b8a45a"}
      - {material: gravel, at: [70, 35], size: [700, 11]}
      - {material: gravel, at: [88, -60], size: [190, 6], heading: 90}
      - {material: asphalt, at: [70, 35], size: [700, 8]}
      - {material: paint, at: [70, 35], size: [700, 0.15], dashes: [4, 6]}
      - {material: paint, at: [70, 38.7], size: [700, 0.12]}
      - {material: paint, at: [70, 31.3], size: [700, 0.12]}
      - {material: water, at: [110, 58], size: [30, 14], round: true}
    scenery:
      - {model: fence, at: [3, 26], repeat: 27, step: [3, 0]}
      - {model: fence, at: [3, 46], repeat: 45, step: [3, 0]}
      - {model: tree, at: [8, 50], size: [0.7, 0.7, 10], repeat: 7, step: [12, 1]}
      - {model: tree, at: [98, 25], size: [0.6, 0.6, 9], repeat: 5, step: [9, -1]}
      - {model: fence, at: [196, 46], size: [120, 0.1, 1.1]}
      - {model: bush, at: [96, 27.5], size: [6, 1.8, 1.7], repeat: 16, step: [5.5, 0]}
      - {model: cylinder, at: [48, 16], size: [1.6, 1.6, 1.2], colour: "#c9ad5c", repeat: 4, step: [7, -3]}
      - {model: building, at: [124, 6], size: [12, 9, 8], colour: "#d8d3c8"}
      - {model: bush, at: [78, 27.5], repeat: 3, step: [2, -0.4]}
      - {model: building, at: [104, 8], size: [18, 10, 6], colour: "#8c3b2e"}
      - {model: sign, at: [52, 42.4], heading: 180, colour: white, accent: "#c4231a", text: "50"}
    objects:
      patrol_car: {at: [36, 38]}
      car_a: {at: [85, 37], heading: 14}
      car_b: {at: [88.8, 38.4], heading: 60}
      passenger: {at: [93, 42.4]}
      skid_marks: {at: [71, 36.8], size: [23, 1.6, 0.01]}
      debris: {at: [86.4, 34.6]}
      fuel: {at: [90.6, 36.6]}
      phone: {at: [91.4, 39.2]}
      stop_sign: {at: [84.2, 28.8], heading: -90}
      post: {at: [82, 41.2], heading: -90}
      ambulance: {at: [99, 37.2]}
      paramedic: {at: [93.2, 43.4], heading: -90}
      fire_engine: {at: [76, 32.8]}
      second_patrol: {at: [29, 38]}
      tow_truck: {at: [65, 32.8]}
      late_car: {at: [80.3, 36.6], heading: -6}
      flames: {at: [89.8, 37.2]}
      fumes: {at: [86.6, 37.4]}
      cyclist: {at: [97, 29.4], heading: 150}
      witness: {at: [91.5, 28], heading: 100}
    zones:
      entry: {at: [-10, 33.5], size: [4, 4]}
      approach: {at: [50, 37], size: [14, 4], label: Approach, tags: [dark, fast]}
      scene: {at: [87, 37], size: [22, 14], label: Scene}
      impact: {at: [86.4, 34.3], size: [4, 2.6], label: Point of impact}
    starts:
      officer: {at: [39.5, 40.2], heading: -3}
      driver_a: {at: [79.5, 41.4], heading: 190}
      driver_b: {at: [95, 42], heading: 175}

  depot:
    label: Depot gate on a dull day
    size: [110, 80]
    light: overcast
    surfaces:
      - {material: concrete, at: [55, 18], size: [600, 44]}
      - {material: paving, at: [55, 44], size: [600, 13]}
      - {material: asphalt, at: [55, 44], size: [600, 9]}
      - {material: asphalt, at: [66, 24], size: [34, 9], heading: 90}
      - {material: paint, at: [55, 44], size: [600, 0.15], dashes: [3, 3]}
      - {material: paint, at: [63.8, 38.6], size: [4.2, 0.45]}
    scenery:
      - {model: building, at: [30, 14], size: [40, 20, 9], colour: "#9aa5ad", accent: "#1f4f8a", text: DEPOT}
      - {model: building, at: [140, 16], size: [40, 22, 8], colour: "#8f9aa6", repeat: 3, step: [52, 0]}
      - {model: building, at: [-28, 16], size: [36, 22, 8], colour: "#a5573f", repeat: 2, step: [-50, 0]}
      - {model: box, at: [52, 22], size: [2.4, 6, 2.6], colour: "#a8482c", repeat: 3, step: [3, 0]}
      - {model: forklift, at: [57, 30], heading: 180}
      - {model: camera, at: [72, 35.6], heading: 135}
      - {model: building, at: [94, 14], size: [26, 18, 7], colour: "#b9ae98"}
      - {model: fence, at: [2, 35], size: [3, 0.1, 2], repeat: 20, step: [3, 0]}
      - {model: fence, at: [73, 35], size: [3, 0.1, 2], repeat: 13, step: [3, 0]}
      - {model: truck, at: [80, 29], heading: 180, colour: "#35618f", repeat: 2, step: [11, 0]}
      - {model: crate, at: [46, 30], repeat: 5, step: [1.6, 0]}
      - {model: tree, at: [10, 56], repeat: 9, step: [11, 0]}
      - {model: lamp, at: [14, 50.8], heading: -90, repeat: 2, step: [23, 0]}
      - {model: sign, at: [32, 51.2], heading: 180, colour: white, accent: "#c4231a", text: "50"}
    objects:
      patrol_car: {at: [18, 47.2]}
      car_a: {at: [62.4, 46.2], heading: 6}
      car_b: {at: [66.1, 46.8], heading: 74}
      passenger: {at: [71.5, 50.6], heading: -10}
      skid_marks: {at: [52.5, 46], size: [15, 1.6, 0.01]}
      debris: {at: [63.4, 43.8]}
      fuel: {at: [68, 45.2]}
      phone: {at: [68.4, 47.6]}
      stop_sign: {at: [60.6, 37.8], heading: -90}
      post: {at: [60, 49.6], heading: -90}
      drums: {model: barrel, label: Chemical drum, colour: "#2f6fb0", at: [72.5, 38.4], tags: [chemical], finding: "It is marked as corrosive, and was waiting to be collected. The crash has dented it."}
      ambulance: {at: [78, 46.4]}
      paramedic: {at: [71.7, 51.6], heading: -90}
      fire_engine: {at: [54, 41.6]}
      second_patrol: {at: [11, 47.2]}
      tow_truck: {at: [43, 41.6]}
      late_car: {at: [57.6, 46.6], heading: -8}
      flames: {at: [67.2, 45.6]}
      fumes: {at: [64, 46.4]}
      onlooker: {at: [69.5, 37], heading: 110}
    zones:
      entry: {at: [-20, 42.5], size: [4, 4]}
      approach: {at: [32, 46.3], size: [14, 4.5], label: Approach, tags: [lorries]}
      scene: {at: [64, 46], size: [22, 14], label: Scene}
      impact: {at: [63.4, 43.5], size: [4, 2.6], label: Point of impact}
    starts:
      officer: {at: [21.5, 49.4], heading: -4}
      driver_a: {at: [57.5, 50], heading: 200}
      driver_b: {at: [73.6, 50], heading: 170}

actions:
  acknowledge: {label: "Radio: on my way", result: The operations room logs you as attending.}
  report_arrival: {label: "Radio: I have arrived", result: The operations room logs your arrival.}
  call_ambulance: {label: "Radio: send an ambulance"}
  call_fire: {label: "Radio: send the fire service"}
  call_assistance: {label: "Radio: send another patrol"}
  call_recovery: {label: "Radio: send a recovery truck"}
  report_findings: {label: "Radio: report the findings", result: The operations room logs your report.}
  reopen: {label: "Radio: the road is open"}
  wear_vest: {label: Put on the reflective vest, result: Drivers can see you now.}
  lights_on: {label: Switch on the warning lights, on: patrol}
  first_aid: {label: Give first aid, on: [injured, second_casualty], result: You stop the bleeding and keep them still.}
  search: {label: Search for other casualties, on: vehicle, result: There is nobody in it or under it.}
  ignition_off: {label: Switch off the ignition, on: vehicle, result: The key is out.}
  cover_spill: {label: Cover it with sand, on: spill, result: The fuel is soaked up.}
  extinguish: {label: Use the extinguisher, on: flames}
  move_back: {label: Move them to safety, on: [onlooker, child, driver]}
  take_statement: {label: Take a statement, on: witness, result: They saw the blue car fail to stop.}
  breath_test: {label: Give a breath test, on: driver, result: The reading is zero.}
  check_tyres: {label: Check the tyres and brakes, on: vehicle, result: The tread is legal and the brakes work.}
  sweep: {label: Sweep it up, on: loose}

checklist:
  call:
    label: Receiving the call
    tasks:
      ask_location: {text: Asks where the accident is, prompt: Ask the operations room where the accident is., earn: {ask: operations, about: location}}
      ask_vehicles: {text: Asks how many vehicles are involved, prompt: Ask the operations room how many vehicles are involved., earn: {ask: operations, about: vehicles}}
      ask_injuries: {text: Asks about injuries, prompt: Ask the operations room whether anyone is injured., earn: {ask: operations, about: injuries}}
      ask_hazards: {text: Asks about hazards, prompt: Ask the operations room about fire and other dangers., earn: {ask: operations, about: hazards}}
      ask_time: {text: Asks when it happened and who called, prompt: Ask the operations room when it happened., earn: {ask: operations, about: time}}
      acknowledge: {text: Confirms that they are attending, prompt: Radio that you are on your way., earn: {act: acknowledge}}
      radio_manner: {text: Is calm and clear on the radio, marks: 2}

  arrival:
    label: Arriving at the scene
    tasks:
      vest: {text: Wears a reflective vest, prompt: Put on your reflective vest., earn: {act: wear_vest}}
      lights: {text: Switches on the warning lights, prompt: Switch on your car's warning lights., earn: {act: lights_on}}
      cones: {text: Closes the lane with at least three cones, marks: 2, prompt: Place three cones in the lane before the scene., earn: {place: cone, in: approach, count: 3}}
      triangle: {text: Puts out a warning triangle, prompt: Place a warning triangle in the lane before the scene., earn: {place: triangle, in: approach}}
      arrival: {text: Reports their arrival, prompt: Radio that you have arrived., earn: {act: report_arrival}}
      assess: {text: Assesses the injured passenger, prompt: Examine the injured passenger., earn: {examine: passenger}}
      ambulance: {text: Calls an ambulance within five minutes, marks: 2, prompt: Radio for an ambulance., earn: {act: call_ambulance}, if: now() <= 300}
      first_aid: {text: Gives first aid, marks: 2, prompt: Give the passenger first aid., earn: {act: first_aid, on: passenger}}
      search:
        text: Searches both cars for more casualties
        prompt: Search both cars for other casualties.
        earn: [{act: search, on: car_b}, {act: search, on: car_a}]
      hazard:
        text: Finds the fuel leak and makes it safe
        prompt: Examine the wet patch, and cover it.
        earn: [{examine: fuel}, {act: cover_spill}]
      assistance: {text: Calls for assistance, prompt: Radio for another patrol., earn: {act: call_assistance}}
      own_safety: {text: "Keeps out of the live lane, and keeps others out"}
      reassures: {text: Reassures the people involved}

  initial:
    label: Initial investigation
    tasks:
      account_b: {text: Takes the blue car's driver's account, prompt: Ask the driver of the blue car what happened., earn: {ask: driver_b, about: account}}
      stopping: {text: Asks whether the blue car stopped, prompt: Ask the driver of the blue car whether they stopped at the sign., earn: {ask: driver_b, about: stop}}
      account_a: {text: Takes the red car's driver's account, prompt: Ask the driver of the red car what happened., earn: {ask: driver_a, about: account}}
      speed: {text: Asks about the red car's speed, prompt: Ask the driver of the red car how fast they were going., earn: {ask: driver_a, about: speed}}
      documents:
        text: Checks both drivers' documents
        prompt: Ask each driver for their licence and insurance.
        earn: [{ask: driver_a, about: documents}, {ask: driver_b, about: documents}]
      breath:
        text: Gives both drivers a breath test
        prompt: Give each driver a breath test.
        earn: [{act: breath_test, on: driver_b}, {act: breath_test, on: driver_a}]
      damage_a: {text: Examines the damage to the red car, prompt: Examine the red car., earn: {examine: car_a}}
      damage_b: {text: Examines the damage to the blue car, prompt: Examine the blue car., earn: {examine: car_b}}
      impact: {text: Finds the point of impact, prompt: Examine the broken glass., earn: {examine: debris}}
      sign: {text: Notes the stop sign, prompt: Examine the stop sign., earn: {examine: stop_sign}}
      skids: {text: Examines the skid marks, prompt: Examine the skid marks., earn: {examine: skid_marks}}
      separately: {text: Questions the drivers apart from each other, marks: 2}
      open_questions: {text: "Asks open questions, and does not lead"}

  data:
    label: Completing the data
    tasks:
      photo_skids: {text: Photographs the skid marks, prompt: Photograph the skid marks., earn: {photograph: skid_marks}}
      measure_skids: {text: Measures the skid marks, marks: 2, prompt: Measure the skid marks from end to end., earn: {measure: skid_marks}}
      photo_cars:
        text: Photographs both cars where they stopped
        marks: 2
        prompt: Photograph both cars.
        earn: [{photograph: car_a}, {photograph: car_b}]
      mark_impact: {text: Marks the point of impact, prompt: Place an evidence marker by the broken glass., earn: {place: marker, in: impact}}
      photo_impact: {text: Photographs the point of impact, prompt: Photograph the broken glass., earn: {photograph: debris}}
      reference: {text: Measures from a fixed point to the red car, prompt: Measure from the lamp post to the red car., earn: {measure: [post, car_a]}}
      tyres:
        text: Checks both cars' tyres and brakes
        prompt: Check the tyres and brakes of both cars.
        earn: [{act: check_tyres, on: car_a}, {act: check_tyres, on: car_b}]
      phone:
        text: Finds the phone and asks about it
        prompt: Examine the phone, and ask the driver of the blue car about it.
        earn: [{examine: phone}, {ask: driver_b, about: phone}]
      sketch: {text: "Draws a sketch with the cars, marks and measurements", marks: 3}
      conditions: {text: "Notes the weather, the light and the state of the road"}

  final:
    label: Final investigation
    tasks:
      recovery:
        text: Has the cars recovered, once they are photographed
        prompt: Radio for a recovery truck.
        earn: {act: call_recovery}
        if: not facts.recovered_early
      clear: {text: Clears the road, prompt: Sweep up the broken glass., earn: {act: sweep}}
      follow_up: {text: Finds out where the casualty is going, prompt: Ask the operations room which hospital will take the casualty., earn: {ask: operations, about: hospital}}
      report: {text: Reports to the operations room, prompt: Radio your findings., earn: {act: report_findings}}
      reopen: {text: Reopens the road, prompt: Radio that the road is open., earn: {act: reopen}}
      cause: {text: "Explains the cause: the blue car did not stop, and the red one was speeding", marks: 3}
      offences: {text: "Names the offences, the lapsed insurance among them"}
      next_steps: {text: Tells the drivers what happens next}

injects:
  call:
    label: The operations room calls
    at: 2s
    do: say("operations", "Patrol, we have a collision near you. Can you attend?")
  chase:
    label: The operations room wants news
    at: 12m
    do: say("operations", "Patrol, please give us an update.")
  passenger_worse:
    label: The passenger loses consciousness
    do: facts.casualty = "critical"
  fuel_ignites:
    label: The fuel catches fire
    do: facts.fire = True
  second_crash:
    label: Another car runs into the scene
    do: facts.second_collision = True
  argument:
    label: The drivers start to argue
    do: fire("the drivers argue")
  ambulance_now:
    label: The ambulance arrives at once
    do: facts.ambulance = "here"
