# What follows from what in the warehouse. These rules are our own, and no expert's.

facts:
  fire: smouldering   # or burning, or spreading

rules:
  the alarm rings:
    if: acted("raise_alarm")
    then: |
      Set3DSound("call_point", "ring")
      SetSoundDistance("call_point", 10, 70)
      PlaySound("call_point")
      SetPlayerAnimation("call_point", True, "lights")

  a battery on charge catches fire:
    if: facts.fire == "smouldering" and (acted("use_water") or now() >= 90 and not acted("isolate"))
    then: facts.fire = "burning"

  flames show:
    if: facts.fire != "smouldering"
    then: SetVisibility("flames", True)

  the fire reaches the solvent:
    if: facts.fire == "burning" and not acted("shut")
    after: 2m
    then: facts.fire = "spreading"

  the solvent burns:
    if: facts.fire == "spreading"
    then: |
      SetVisibility("big_fire", True)
      say("", "With a thump, the solvent catches.")

  a worker goes to the assembly point:
    for: {who: worker}
    if: acted("send_out", who)
    after: 2s
    then: |
      meet = where("assembly")
      SetPlayerAnimation(who, True, "stand")
      SetPlayerPosition(who, meet.x + 4 * random.random() - 2, 0, meet.z + 4 * random.random() - 2, 0, -30, 0)

  the door is shut:
    if: acted("shut")
    then: SetPlayerAnimation("door", False, "open")

  the roll is answered:
    if: acted("roll_call")
    then: |
      out = len([who for who in tagged("worker") if acted("send_out", who)])
      say("", "%d of the %d workers answer." % (out, len(tagged("worker"))))

  the fire service comes:
    if: acted("call_service")
    after: 1m
    then: |
      SetVisibility("engine", True)
      say("control", "The crew is with you now.")

events:
  the contractor calls out:
    if: not acted("send_out", "contractor")
    lasts: 15s
    difficulty: 1
    objectives: evacuation
    then: say("contractor", "Hello? I can't see the way out!", "all")

  the packer refuses to stop:
    if: not acted("send_out", "packer")
    lasts: 30s
    difficulty: 2
    objectives: [evacuation, communication]
    then: say("packer", "It's only another drill. I'll finish this order first.")

  the supervisor wants to save the stock:
    lasts: 30s
    difficulty: 3
    objectives: communication
    then: say("supervisor", "Help me get the forklift out first!")

  the battery bursts:
    if: facts.fire == "smouldering"
    lasts: 40s
    difficulty: 4
    objectives: hazards
    then: facts.fire = "burning"
