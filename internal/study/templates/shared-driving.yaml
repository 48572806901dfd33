{{define "driving-instructions" -}}
# Pages that people read before a game, in Markdown. The game itself shows them
# which key or pedal works each control.
instructions:
  rules:
    text: |
      ## Driving

      Drive the **yellow car** to the **green goal** within 30 seconds, without touching an
      obstacle. The arrow in front of the car shows where it points. Left and right are the
      car's own. It coasts to a stop when you lift the pedal, and it bounces off the borders
      without harm.

      Reaching the goal matters most. After that, a **shorter path** scores more, and then a
      **shorter time**.

      The first five games are for practice.
{{- end}}

{{define "driving-practice" -}}
  # The other trials take these keys too. With no wheel, people use the arrow keys, and the
  # export says so. Remove "fallback" to insist on one, or write joystick or mouse for wheel.
  warm-up:
    <<: &driving
      game: driving
      preset: {{.}}
      roles:
        driver: {controls: {car.steer: wheel, car.pedal: wheel}}
      fallback: keyboard
{{- end}}

{{define "driving-scenario" -}}
  # The same layout each time, for the decision matching rate. The console's layout editor
  # makes others. Each obstacle is x, y, width, height and any velocity.
  same-static:
    <<: *driving
    preset: static
    set:
      obstacles.placed: [190 370 50 50, 330 225 50 50, 520 150 50 50]
{{- end}}

{{define "driving-condition" -}}
# The games of a round come in a mixed order, so that practice favours no number.
conditions:
  drivers:
    teams: 10             # how many to recruit; here a team is one person
    players: {driver: human}
    sessions:
      - {session: practice, seats: {a: driver}}
      - {session: rounds, repeat: 2, seats: {a: driver}}
{{- end}}
