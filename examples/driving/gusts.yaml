# A knowledge base for the driving task: drillhall run driving --set director=examples/driving/gusts.yaml

rules:
  a gust from the north, once the driver has settled:
    if: travelled() >= 2
    then: gust(0, 3)

  the wheel jerks soon afterwards:
    if: travelled() >= 2
    after: 500ms
    then: swerve(random.choice([-30, 30]))
