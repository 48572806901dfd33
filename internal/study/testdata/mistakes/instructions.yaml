format: 1
name: x
seed: 0
instructions:
  good: {file: pages/rules.md}
  both: {text: Shoot, file: pages/rules.md}  ### text or file, not both
  neither: {}  ### needs the key "text" or "file"
  slip: {txt: Shoot}  ### did you mean "text"?
  bare: Shoot  ### bare must be a mapping
  missing: {file: rules.md}  ### cannot read "rules.md": file does not exist
  folder: {file: pages}  ### not an ordinary file
  blank: {file: pages/blank.md}  ### "pages/blank.md" is empty
  above: {file: ../rules.md}  ### outside the study's folder
  rooted: {file: /rules.md}  ### outside the study's folder
  drive: {file: 'C:\rules.md'}  ### outside the study's folder
  media:
    text: |
      ![fine](pages/ship.png) and [fine](https://example.org)
      ![](mine.png)  ### cannot show "mine.png": file does not exist
      ![](https://example.org/a.png)  ### no request to another site
      ![](//example.org/b.png)  ### no request to another site
      ![](../c.png)  ### outside the study's folder
      ![](clip.avi)  ### must end in one of: .gif, .jpeg, .jpg, .png,
      ![](pages/blank.png)  ### it is empty
      [go](javascript:alert(1))  ### cannot link to
      [go](&#106;avascript:go)  ### cannot link to
      <javascript:again>  ### cannot link to
      [next](two.md)  ### a link starts with https://
trials:
  solo: {game: fortress, instructions: [goood, both, missing]}  ### there is no instruction "goood"; did you mean "good"?
sessions:
  s: {seats: [a], steps: [{test: solo}]}
conditions:
  c: {teams: 1, players: {p: human}, sessions: [{session: s, seats: {a: p}}]}
