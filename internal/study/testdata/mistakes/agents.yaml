format: 1
name: agents
seed: 1
trials:
  plain: {game: fortress}
  coached: {game: fortress, coach: {advice: both}}
  vague:
    game: fortress
    coach: {advice: sometimes} ### advice cannot be shown "sometimes"
  hasty:
    game: fortress
    coach: {advice: during, time: 30s} ### time is for advice after the game
sessions:
  pair:
    seats: [a, b]
    steps: [{practice: plain, cast: {pilot: a, manager: b}}]
  lesson:
    seats: [a, b]
    steps: [{practice: coached, cast: {coach: b}}]
  class:
    seats: [a, b, c]
    steps:
      - {practice: coached, cast: {coach: c}} ### a person coaches one game, and here the others would play 2
      - {practice: coached, cast: {pilot: a, manager: b, coach: b}} ### seat "b" cannot both coach and play
  uncast:
    seats: [a]
    steps:
      - {practice: coached} ### needs at least cast: {coach: SEAT}
      - {practice: plain, cast: {coach: a}} ### trial "plain" has no role "coach"
conditions:
  class:
    teams: 1
    players: {p: human, q: human, r: human}
    sessions: [{session: class, seats: {a: p, b: q, c: r}}]
  faulty:
    teams: 1
    players:
      p: {human: true, reaction: 1s} ### only an agent has a reaction time
      command: {agent: "exec:python3 bot.py"} ### a study cannot start a command; write agent: program:NAME
      spaced: {agent: "remote:my bot"} ### after remote: comes a name
      missing: {agent: bot.star} ### cannot read "bot.star"
      outside: {agent: ../bot.star} ### it is outside the study's folder
      coach: {agent: silent} ### the agent "silent" is a coach, and cannot play
      player: {agent: expert} ### the agent "expert" is a player, and cannot coach
      slow: {agent: expert, reaction: 250, error_rate: 5} ### write a time with its unit ### write a share from 0 to 1
      poser: {agent: expert, disclosure: person} ### needs a debrief
      both: {agent: expert, yoke: a.jsonl.zst} ### not both agent and yoke
    sessions:
      - {session: pair, seats: {a: p, b: command}}
      - {session: pair, seats: {a: spaced, b: missing}}
      - {session: pair, seats: {a: outside, b: coach}}
      - {session: lesson, seats: {a: p, b: player}}
      - {session: pair, seats: {a: slow, b: poser}}
      - {session: pair, seats: {a: p, b: both}}
