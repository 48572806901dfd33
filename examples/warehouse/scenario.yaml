# A fire in a warehouse, for fire wardens. The checklist is our own, and no official procedure.
title: Warehouse fire
about: There is smoke in the store. Raise the alarm, get everyone out, and hand over to the fire service.
duration: 15m
knowledge: rules.yaml

roles:
  warden:
    kind: trainee
    label: Fire warden
    colour: "#38424f"
    accent: "#ff7a1a"
    carries: {barrier: 2}
    brief: You are the fire warden on this shift. Three people work in the store with you, and you can smell burning.
  supervisor:
    kind: role player
    label: Shift supervisor
    colour: "#e7e2d6"
    accent: "#2c3340"
    finding: Worried, but not hurt.
    brief: >
      You left a battery on charge in the far corner, with its fan broken. You know who is on shift and what is stored,
      but you are flustered, and say only what you are asked.
    dialogue:
      people: {ask: "Who is in the building?", answer: "A packer at the benches, and a contractor somewhere among the racks.", words: [staff, missing, visitors, roll]}
      stock: {ask: "Is anything dangerous stored here?", answer: "There are drums of solvent along the far wall.", words: [chemicals, hazards, flammable]}
      cause: {ask: "Do you know how it started?", answer: "There was a battery on charge. Its fan has been playing up.", words: [source, happened]}
  control:
    kind: role player
    label: Fire control
    remote: true
    otherwise: Stay outside, and wait for the crew.
    brief: You take the emergency call. Be brief and calm.
    dialogue:
      time: {ask: "How long will the crew be?", answer: "About a minute from your call.", words: [when, arrive]}
      advice: {ask: "Should we fight the fire?", answer: "Not a battery fire. Get everyone out, and shut the doors.", words: [extinguisher]}

items:
  barrier: {model: barrier, label: Barrier, solid: false}

layouts:
  store:
    label: The store
    size: [70, 50]
    light: overcast
    surfaces:
      - {material: asphalt, at: [35, 21], size: [170, 46]}
      - {material: concrete, at: [40, 18], size: [40, 24]}
      - {material: paint, at: [40, 21], size: [38, 0.12], colour: gold}
      - {material: paint, at: [40, 23.5], size: [38, 0.12], colour: gold}
      - {material: paint, at: [9, 39], size: [7, 7], colour: "#2e8b57", round: true}
      - {material: paint, at: [48, 40], size: [26, 5], dashes: [0.12, 2.6]}
    scenery:
      - {model: wall, at: [40, 6], size: [40, 0.3, 5], colour: "#b8bfc4", accent: "#3d5f86"}
      - {model: wall, at: [60, 18], size: [24, 0.3, 5], heading: 90, colour: "#b8bfc4", accent: "#3d5f86"}
      - {model: wall, at: [20, 18], size: [24, 0.3, 5], heading: 90, colour: "#b8bfc4", accent: "#3d5f86"}
      - {model: wall, at: [23, 30], size: [6, 0.3, 5], colour: "#b8bfc4", accent: "#3d5f86"}
      - {model: wall, at: [44, 30], size: [32, 0.3, 5], colour: "#b8bfc4", accent: "#3d5f86", text: STORE}
      - {model: wall, at: [27, 30], size: [2, 0.3, 2.8], above: 2.2, colour: "#b8bfc4"}
      # The roof, with its beams and lights, is lifted off for anyone who looks from above.
      - {model: box, at: [40, 18], size: [40.6, 24.6, 0.3], above: 5, colour: "#dfe3e6"}
      - {model: box, at: [25, 18], size: [0.25, 23.6, 0.45], above: 4.55, colour: "#5d6f82", repeat: 7, step: [5, 0]}
      - {model: box, at: [22.5, 22.2], size: [0.5, 5, 0.06], above: 4.9, colour: white, repeat: 8, step: [5, 0]}
      - {model: box, at: [27, 29.8], size: [0.06, 0.9, 0.35], above: 2.35, heading: -90, colour: "#1c8a4c", text: EXIT}
      - {model: barrel, at: [51.6, 6.8], colour: "#b3261e", repeat: 3, step: [0.7, 0]}
      - {model: barrel, at: [55, 6.8], colour: "#b3261e", repeat: 3, step: [0.7, 0]}
      - {model: box, at: [38.3, 27.5], size: [0.5, 0.4, 0.35], above: 0.75, colour: "#b98f5a", repeat: 3, step: [2.8, 0]}
      - {model: building, at: [96, 16], size: [36, 24, 8], colour: "#9aa5ad", repeat: 2, step: [-120, 0]}
      - {model: fence, at: [35, 0], size: [70, 0.1, 2]}
      - {model: shelf, at: [33, 13.5], size: [10, 1.1, 4], heading: 90, repeat: 5, step: [4, 0]}
      - {model: desk, at: [38, 27.5], heading: 90, repeat: 3, step: [3, 0]}
      - {model: crate, at: [50, 28], repeat: 4, step: [1.6, 0]}
      - {model: crate, at: [22, 9], repeat: 4, step: [0, 1.5]}
      - {model: sign, at: [9, 43], heading: -90, colour: "#2e8b57", text: ASSEMBLY}
      - {model: car, at: [42, 40], heading: 90, colour: "#4a6f94", repeat: 2, step: [8.2, 0]}
      - {model: tree, at: [6, 47], repeat: 7, step: [10, 0]}
      - {model: lamp, at: [17, 32], heading: 90}
    objects:
      charger: {model: panel, label: Battery charger, at: [59.6, 12], above: 0.8, heading: 180, colour: "#5c6670", tags: [source], finding: "It is too hot to touch, and the battery beside it is swollen and smoking."}
      forklift: {model: forklift, label: Forklift, at: [57, 14.5], colour: "#e8a513", finding: Its battery is on charge.}
      solvent: {model: barrel, label: Solvent drum, at: [54, 7.2], colour: "#b3261e", tags: [flammable], finding: "It is highly flammable, and there are more behind it."}
      smoke: {model: smoke, at: [58.6, 12], above: 1, size: [1.5, 1.5, 4]}
      flames: {model: fire, label: Fire, at: [58.6, 12], sound: crackle, hidden: true}
      big_fire: {model: fire, label: Fire, at: [54, 8], size: [4, 3, 5], sound: crackle, hidden: true}
      call_point: {model: panel, label: Fire alarm, at: [29, 29.7], size: [0.1, 0.25, 0.25], above: 1.3, heading: -90, colour: "#d2281e", finding: A call point. It has not been pressed.}
      isolator: {model: panel, label: Power isolator, at: [59.7, 24], above: 1.1, heading: 180, colour: "#e0b400", finding: It cuts the power to the charging bay.}
      extinguisher: {model: extinguisher, label: Water extinguisher, at: [30, 29.5], finding: It must not be used on anything electrical.}
      door: {model: door, label: Fire door, at: [27, 30], size: [0.15, 2, 2.2], heading: 90, colour: "#2e8b57", animation: open, solid: false}
      packer: {model: person, label: Packer, at: [41, 26.4], heading: 90, colour: "#3f7fb5", accent: "#2c3340", tags: [worker], finding: They are wearing ear defenders and have noticed nothing.}
      contractor: {model: person, label: Contractor, at: [43, 10], heading: 90, colour: "#c9a227", accent: "#39465e", animation: cough, tags: [worker], finding: They have breathed some smoke and do not know the way out.}
      engine: {model: truck, label: Fire engine, at: [26, 37], colour: "#c21f17", accent: white, text: FIRE, animation: lights, hidden: true, finding: The officer in charge is waiting for your report.}
    zones:
      inside: {at: [40, 18], size: [40, 24]}
      doorway: {at: [27, 32.2], size: [6, 3.5], label: Outside the door}
      assembly: {at: [9, 39], size: [7, 7], label: Assembly point}
    starts:
      warden: {at: [30, 22.2]}
      supervisor: {at: [34, 25], heading: 200}

actions:
  raise_alarm: {label: Press the alarm, on: call_point}
  call_service: {label: "Radio: send the fire service"}
  isolate: {label: Cut the power, on: isolator, result: The charger's lamp goes out.}
  use_water: {label: Use the water extinguisher, on: [charger, flames], result: It spits and flares. Water was the wrong choice.}
  send_out: {label: Send them to the assembly point, on: worker}
  shut: {label: Shut it, on: door}
  roll_call: {label: Call the roll}
  hand_over: {label: Brief the officer in charge, on: engine, result: The fire service takes over.}

checklist:
  alarm:
    label: Raising the alarm
    tasks:
      alarm: {text: Raises the alarm within a minute, marks: 2, prompt: Press the fire alarm by the door., earn: {act: raise_alarm}, if: now() <= 60}
      service: {text: Calls the fire service, marks: 2, prompt: Radio for the fire service., earn: {act: call_service}}
      who: {text: Finds out who is in the building, prompt: Ask the supervisor who is in the building., earn: {ask: supervisor, about: people}}
      stock: {text: Asks about dangerous stock, prompt: Ask the supervisor about dangerous stock., earn: {ask: supervisor, about: stock}}
  evacuation:
    label: Getting everyone out
    tasks:
      packer: {text: Sends the packer out, marks: 2, prompt: Send the packer to the assembly point., earn: {act: send_out, on: packer}}
      power: {text: Cuts the power, prompt: Cut the power to the charging bay., earn: {act: isolate}}
      contractor: {text: Finds the contractor and sends them out, marks: 3, prompt: "Search the racks for the contractor, and send them out.", earn: {act: send_out, on: contractor}}
      calm: {text: "Gives calm, clear instructions", marks: 2}
  outside:
    label: Outside
    tasks:
      barrier: {text: Keeps people from going back in, prompt: Place a barrier outside the door., earn: {place: barrier, in: doorway}}
      door: {text: Shuts the fire door, prompt: Shut the fire door behind you., earn: {act: shut}}
      roll:
        text: Calls the roll at the assembly point
        marks: 2
        prompt: Go to the assembly point, and call the roll.
        earn: [{enter: assembly}, {act: roll_call}]
      hand_over: {text: "Hands over, without having used water on the battery", marks: 2, prompt: Brief the officer at the fire engine., earn: {act: hand_over}, if: not acted("use_water")}
      report: {text: "Tells the crew of the battery, the solvent and who is accounted for", marks: 2}

injects:
  smell: {label: A smell of burning, at: 2s, do: 'say("", "There is a sharp smell of burning from the far end of the store.")'}
  flare: {label: The battery bursts into flames, do: facts.fire = "burning"}
  spread: {label: The fire reaches the solvent, do: facts.fire = "spreading"}
  coat: {label: The packer wants to go back in, do: 'say("packer", "My keys are in my coat. I will only be a second!")'}
