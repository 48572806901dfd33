teams: teams
maps: [yard]
set: {duration: 2m, allied.count: 1, axis.count: 1}
baselines: [idle]
