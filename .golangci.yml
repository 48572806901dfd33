version: "2"

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - forbidigo
    - gocritic
    - misspell
    - modernize
    - nolintlint
    - revive
    - rowserrcheck
    - sqlclosecheck
    - unconvert
    - usetesting
  settings:
    # Imports point one way. Only cmd, and the generator of the client's types, join the two sides.
    depguard:
      rules:
        games:
          files: ["**/games/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/drillhall/drillhall/agent$
            - github.com/drillhall/drillhall/game$
            - github.com/drillhall/drillhall/game/dmath$
            - github.com/drillhall/drillhall/game/figure$
            - github.com/drillhall/drillhall/internal/tactics$
            - gonum.org/v1/gonum/stat
            - github.com/drillhall/drillhall/internal/asl$
            - github.com/drillhall/drillhall/internal/blame$
            - github.com/drillhall/drillhall/internal/choice$
            - github.com/drillhall/drillhall/examples$
            - golang.org/x/image/colornames$
            - github.com/drillhall/drillhall/internal/cue$
            - github.com/drillhall/drillhall/internal/form$
            - github.com/drillhall/drillhall/internal/contest$
            - github.com/drillhall/drillhall/internal/phrase$
            - github.com/drillhall/drillhall/internal/queue$
            - github.com/drillhall/drillhall/internal/grid$
        determinism:
          files: ["**/games/**", "!$test"]
          deny:
            - {pkg: math/rand, desc: "use dmath.Rand, which is saved with the state"}
            - {pkg: crypto/rand, desc: "a game draws only on its seed"}
            - {pkg: sync, desc: "a game starts no goroutines"}
        platform:
          files: ["!**/games/**", "!**/cmd/**", "!**/web/typegen/**", "!$test"]
          deny:
            - {pkg: github.com/drillhall/drillhall/games, desc: "the platform knows no particular game"}
    forbidigo:
      forbid:
        - pattern: ^math\.(A?(Sin|Cos|Tan|sin|cos|tan)h?|Sincos|Atan2|Exp.*|Log.*|Pow|Hypot|Cbrt|Erf.*|Gamma)$
          msg: its result differs between processors; see package dmath
        - pattern: ^time\.(Now|Since|Until|Sleep|After.*|Tick|NewT.*)$
          msg: a game reads no clock
    misspell:
      locale: UK
      mode: restricted
  exclusions:
    presets: [std-error-handling]
    rules:
      - {linters: [forbidigo], path-except: ^(games|game|agent)/}
      - {linters: [forbidigo], path: _test\.go$}

formatters:
  enable: [gofumpt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
