{{define "head" -}}
# "drillhall study check FILE" lists any mistakes in this file.
# "drillhall study plan FILE" shows who would play what.
# "drillhall pilot FILE --teams 1" rehearses it with bots.
#
# Before you recruit, add your own consent form and terms of pay, under the keys
# "consent" and "pay", and choose the quotas by a power analysis.
format: 1
name: {{.}}
seed: 1                   # all chance in the study follows from this number
{{- end}}

{{define "instructions" -}}
# Pages that people read before a game, in Markdown. The game itself shows them
# which key or button works each control.
instructions:
  rules:
    text: |
      ## Space Fortress

      You fly a ship round a fortress that shoots at you. A game lasts three minutes, and your
      aim is the highest **Total**.

      ### Flying

      You can turn and thrust. There is no friction and no brake: the ship drifts on until you
      turn round and thrust the other way, so use short taps. Fly **slowly**, stay **between the
      two hexagons**, and do not fly off the edge of the screen. The fortress fires at a ship
      that lingers, so keep moving round it. Every fourth hit destroys your ship.

      ### The fortress

      Each missile that hits it adds one to **VLNER**, on the panel. Once that shows 10, destroy
      the fortress with a **double shot**: two shots less than a quarter of a second apart. Until
      then, space your shots, because an early double sends VLNER back to 0.

      You start with 100 missiles, shown under **SHOTS**. After that, each one costs 3 points.
  more rules:
    text: |
      ## Mines, bonuses and scores

      ### Mines

      Every few seconds a mine comes after you, and a letter appears under **IFF** (identify
      friend or foe). Before each game you are shown three letters to remember.

      - **One of those three: a foe.** Press the IFF button twice, 250 to 400 milliseconds apart,
        and then shoot it. **INTRVL** shows the time between your presses. If it is wrong, try again.
      - **Any other letter: a friend.** Just shoot it. If you press IFF, your missiles do nothing
        until that mine has gone.

      Deal with a mine at once. While it is left, your missiles soon stop harming the fortress.

      ### Bonuses

      Symbols appear under the fortress, one after another. When a `$` follows a `$`, you can take
      100 points or 50 missiles. Wait for the **second** one: pressing on the first loses the bonus.

      ### Scores

      Your Total is the sum of four scores. It is usual for it to be below zero at first.

      | Score | On the panel | Rises when you |
      |---|---|---|
      | Points | PNTS | hit the fortress and mines, take bonuses, and avoid being hit |
      | Control | CNTRL | stay between the hexagons, and on the screen |
      | Velocity | VLCTY | fly slowly |
      | Speed | SPEED | deal with mines quickly |
  baseline:
    text: |
      ## Your first games

      These four games show where you start from. Nobody finds them easy, so just do your best.
  testing:
    text: |
      ## Test games

      You play these **on your own**, with every control. Try for the highest Total that you can.
  welcome back:
    text: |
      ## Welcome back

      There is no practice today. The first two games show how much you have kept, and the rest
      change the task a little. In all of them, try for the highest Total that you can.
  keyboard:
    text: |
      ## New controls

      The game is the same, but you play it on the **keyboard**, with keys that you have not used
      before. Fly and fire with the arrow keys, and work IFF and the bonuses with your left hand.
      Find each key before you start.
  tapping:
    text: |
      ## Two things at once

      Play as usual, and all the while **tap twice a second**, with your foot if you have a pedal.
      You will hear the beat before the game starts; after that, keep it up from memory, even
      through explosions. The tapping and the game matter equally.
  thanks:
    text: |
      ## Thank you

      This study is about how people learn a skill that has many parts, how well they keep it,
      and whether it survives a change of controls or a distraction. Please do not describe your
      training to anyone who may yet take part.
{{- end}}

{{define "quiz" -}}
debrief: thanks

questionnaires:
  quiz:                   # nobody goes on until they have understood the rules
    title: Before you play
    tries: 3
    questions:
      fortress:
        ask: How do you destroy the fortress?
        choice: [Fire as fast as I can, Weaken it with spaced hits and then fire twice quickly, Fly into it]
        correct: Weaken it with spaced hits and then fire twice quickly
      foe:
        ask: A mine shows one of your three letters. What do you do first?
        choice: [Shoot it, Press IFF twice, Wait for it to go]
        correct: Press IFF twice
      bonus:
        ask: When can you take a bonus?
        choice: [At any $, At the first $ of a pair, At the second $ of a pair]
        correct: At the second $ of a pair
{{- end}}

{{define "trials" -}}
# A trial is a game, with its controls shared out among roles.
# "drillhall games fortress" lists the parameters, controls and agents.
trials:
  whole: &whole
    game: fortress
    set: &length {duration: 3m}
    roles:
      player:
        controls:
          <<: &stick {ship.turn: joystick, ship.thrust: joystick, missile.fire: joystick}
          mine.identify: mouse
          bonus.points: mouse
          bonus.missiles: mouse
    # People with no joystick fly by keyboard, and the export says who did. To turn
    # them away instead, add at the top level: check: {devices: [joystick, mouse]}
    fallback: keyboard
  keyboard:               # transfer: the keys are new even to those who trained by keyboard
    game: fortress
    set: *length
    instructions: [keyboard]
    roles:
      player: {controls: all}
    bindings:
      keyboard:
        ship.turn: [ArrowLeft, ArrowRight]
        ship.thrust: ArrowUp
        missile.fire: ArrowDown
        mine.identify: KeyC
        bonus.missiles: KeyX
        bonus.points: KeyZ
  tapping:                # transfer: a secondary task, which has measures of its own
    <<: *whole
    set: {<<: *length, tapper.enabled: true}
    instructions: [tapping]
    roles:
      player:
        controls: {<<: *stick, mine.identify: mouse, bonus.points: mouse, bonus.missiles: mouse, tapper.tap: tapper}
{{- end}}

{{define "halves" -}}
halves:                 # the joystick's half of the game, and the mouse's
    <<: *whole
    roles:
      pilot: {controls: *stick}
      manager: {controls: {mine.identify: mouse, bonus.points: mouse, bonus.missiles: mouse}}
{{- end}}

{{define "intake" -}}
# Everyone does this alone, before being given a condition.
intake:
  - {ask: quiz, instructions: [rules, more rules]}
  - {test: whole, repeat: 4, instructions: [baseline]}
{{- end}}

{{define "alone" -}}
alone:                  # the standard session; its score is the mean of the two tests
    seats: [a]
    steps:
      - {practice: whole, repeat: 8}      # no cast: each person plays their own game
      - &tests {test: whole, repeat: 2, instructions: [testing]}
{{- end}}

{{define "follow-up" -}}
follow-up:
    seats: [a]
    instructions: [welcome back]
    steps: &follow-up
      - {test: whole, repeat: 2}          # retention comes first, before anything refreshes the skill
      - counterbalance:                   # half of the teams take each order
          - {test: keyboard, repeat: 2}
          - {test: tapping, repeat: 2}
{{- end}}

{{define "schedule" -}}
# To try the study yourself without waiting, remove this.
schedule:
  rest: 3h                # the least time between sessions
  within: 3d              # and the most
  sessions:
    11: {rest: 7d, within: 14d}           # the gap before retention; Arthur and others (1997) left 8 weeks
{{- end}}
