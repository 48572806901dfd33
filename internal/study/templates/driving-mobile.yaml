# Shang and Wang's experiment with mobile obstacles: 20 games with each number
# from 1 to 6, and 11 on each of two layouts. The results page draws their
# Figure 5 and their Table 3, and estimates each person's limit.
#
{{template "head" .}}
title: Driving past obstacles that move

{{template "driving-instructions"}}

# "drillhall games driving" lists the parameters. Each game draws a layout of its own.
trials:
  {{template "driving-practice" "mobile"}}
    set: {obstacles.mobile: 2}
  mobile-1: {<<: *driving, set: {obstacles.mobile: 1}}
  mobile-2: {<<: *driving, set: {obstacles.mobile: 2}}
  mobile-3: {<<: *driving, set: {obstacles.mobile: 3}}
  mobile-4: {<<: *driving, set: {obstacles.mobile: 4}}
  mobile-5: {<<: *driving, set: {obstacles.mobile: 5}}
  mobile-6: {<<: *driving, set: {obstacles.mobile: 6}}

  {{template "driving-scenario"}}
  same-mobile:
    <<: *driving
    set:
      obstacles.mobile: 0   # none at random
      obstacles.placed: [190 130 50 50 0 3, 330 225 50 50 -3 0, 520 400 50 50 0 -3]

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
          - {test: same-mobile}
          - {practice: warm-up}
  rounds:
    seats: [a]
    steps:
      - repeat: 10
        steps:
          - {test: mobile-3}
          - {test: mobile-6}
          - {test: mobile-1}
          - {test: mobile-4}
          - {test: mobile-2}
          - {test: mobile-5}

{{template "driving-condition"}}
