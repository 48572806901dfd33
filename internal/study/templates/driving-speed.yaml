# Shang and Wang's experiment on speed: 20 games with each of 2, 4, 6 and 8
# obstacles at each speed from 2 to 10. The results page draws their Figure 6.
#
{{template "head" .}}
title: Driving past obstacles at different speeds

{{template "driving-instructions"}}

# "drillhall games driving" lists the parameters. Each game draws a layout of its own.
trials:
  {{template "driving-practice" "mobile"}}
    set: {obstacles.mobile: 2}
  n2-speed2: {<<: *driving, set: {obstacles.mobile: 2, obstacles.speed: 2}}
  n2-speed4: {<<: *driving, set: {obstacles.mobile: 2, obstacles.speed: 4}}
  n2-speed6: {<<: *driving, set: {obstacles.mobile: 2, obstacles.speed: 6}}
  n2-speed8: {<<: *driving, set: {obstacles.mobile: 2, obstacles.speed: 8}}
  n2-speed10: {<<: *driving, set: {obstacles.mobile: 2, obstacles.speed: 10}}
  n4-speed2: {<<: *driving, set: {obstacles.mobile: 4, obstacles.speed: 2}}
  n4-speed4: {<<: *driving, set: {obstacles.mobile: 4, obstacles.speed: 4}}
  n4-speed6: {<<: *driving, set: {obstacles.mobile: 4, obstacles.speed: 6}}
  n4-speed8: {<<: *driving, set: {obstacles.mobile: 4, obstacles.speed: 8}}
  n4-speed10: {<<: *driving, set: {obstacles.mobile: 4, obstacles.speed: 10}}
  n6-speed2: {<<: *driving, set: {obstacles.mobile: 6, obstacles.speed: 2}}
  n6-speed4: {<<: *driving, set: {obstacles.mobile: 6, obstacles.speed: 4}}
  n6-speed6: {<<: *driving, set: {obstacles.mobile: 6, obstacles.speed: 6}}
  n6-speed8: {<<: *driving, set: {obstacles.mobile: 6, obstacles.speed: 8}}
  n6-speed10: {<<: *driving, set: {obstacles.mobile: 6, obstacles.speed: 10}}
  n8-speed2: {<<: *driving, set: {obstacles.mobile: 8, obstacles.speed: 2}}
  n8-speed4: {<<: *driving, set: {obstacles.mobile: 8, obstacles.speed: 4}}
  n8-speed6: {<<: *driving, set: {obstacles.mobile: 8, obstacles.speed: 6}}
  n8-speed8: {<<: *driving, set: {obstacles.mobile: 8, obstacles.speed: 8}}
  n8-speed10: {<<: *driving, set: {obstacles.mobile: 8, obstacles.speed: 10}}

# A session is one sitting. Twenty rounds give twenty games of each kind.
sessions:
  practice:
    seats: [a]
    instructions: [rules]
    steps:
      - {practice: warm-up, repeat: 5}
  rounds:
    seats: [a]
    steps:
      - repeat: 10
        steps:
          - {test: n4-speed6}
          - {test: n8-speed2}
          - {test: n2-speed10}
          - {test: n6-speed4}
          - {test: n4-speed8}
          - {test: n8-speed6}
          - {test: n2-speed2}
          - {test: n6-speed10}
          - {test: n4-speed4}
          - {test: n8-speed8}
          - {test: n2-speed6}
          - {test: n6-speed2}
          - {test: n4-speed10}
          - {test: n8-speed4}
          - {test: n2-speed8}
          - {test: n6-speed6}
          - {test: n4-speed2}
          - {test: n8-speed10}
          - {test: n2-speed4}
          - {test: n6-speed8}

{{template "driving-condition"}}
