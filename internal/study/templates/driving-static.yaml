# Shang and Wang's experiment with static obstacles: 20 games with each number
# from 1 to 15, and 11 on one layout. The results page draws their Figures 1, 3
# and 4 and their Tables 1 and 2.
#
{{template "head" .}}
title: Driving past obstacles that stand still

{{template "driving-instructions"}}

# "drillhall games driving" lists the parameters. Each game draws a layout of its own.
trials:
  {{template "driving-practice" "static"}}
    set: {obstacles.static: 3}
  static-1: {<<: *driving, set: {obstacles.static: 1}}
  static-2: {<<: *driving, set: {obstacles.static: 2}}
  static-3: {<<: *driving, set: {obstacles.static: 3}}
  static-4: {<<: *driving, set: {obstacles.static: 4}}
  static-5: {<<: *driving, set: {obstacles.static: 5}}
  static-6: {<<: *driving, set: {obstacles.static: 6}}
  static-7: {<<: *driving, set: {obstacles.static: 7}}
  static-8: {<<: *driving, set: {obstacles.static: 8}}
  static-9: {<<: *driving, set: {obstacles.static: 9}}
  static-10: {<<: *driving, set: {obstacles.static: 10}}
  static-11: {<<: *driving, set: {obstacles.static: 11}}
  static-12: {<<: *driving, set: {obstacles.static: 12}}
  static-13: {<<: *driving, set: {obstacles.static: 13}}
  static-14: {<<: *driving, set: {obstacles.static: 14}}
  static-15: {<<: *driving, set: {obstacles.static: 15}}

  {{template "driving-scenario"}}

# A session is one sitting. Twenty rounds give twenty games of each kind.
sessions:
  practice:
    seats: [a]
    instructions: [rules]
    steps:
      - {practice: warm-up, repeat: 5}
      # A reference run and ten more, with other games between them.
      - repeat: 11
        steps:
          - {test: same-static}
          - {practice: warm-up}
  rounds:
    seats: [a]
    steps:
      - repeat: 10
        steps:
          - {test: static-8}
          - {test: static-3}
          - {test: static-13}
          - {test: static-6}
          - {test: static-15}
          - {test: static-1}
          - {test: static-10}
          - {test: static-5}
          - {test: static-12}
          - {test: static-7}
          - {test: static-2}
          - {test: static-14}
          - {test: static-4}
          - {test: static-11}
          - {test: static-9}

{{template "driving-condition"}}
