version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - misspell
    - nolintlint
    - revive
    - unconvert
  exclusions:
    presets:
      - std-error-handling
  settings:
    depguard:
      rules:
        engine-is-pure:
          files: ["**/engine/**"]
          deny:
            - { pkg: github.com/parlor/parlor/infra, desc: the engine imports nothing else of ours }
            - { pkg: github.com/parlor/parlor/functions, desc: the engine imports nothing else of ours }
            - { pkg: github.com/parlor/parlor/localdev, desc: the engine imports nothing else of ours }
            - { pkg: github.com/parlor/parlor/client, desc: the engine imports nothing else of ours }
            - { pkg: github.com/aws, desc: the engine knows nothing of AWS }
            - { pkg: database/sql, desc: the engine knows nothing of SQL }
            - { pkg: net/http, desc: the engine knows nothing of HTTP }
        infra-imports-the-engine:
          files: ["**/infra/**"]
          deny:
            - { pkg: github.com/parlor/parlor/functions, desc: imports run from functions to infra }
            - { pkg: github.com/parlor/parlor/localdev, desc: nothing imports localdev }
            - { pkg: github.com/parlor/parlor/client, desc: only localdev imports the client }
        functions-import-infra:
          files: ["**/functions/**"]
          deny:
            - { pkg: github.com/parlor/parlor/localdev, desc: nothing imports localdev }
            - { pkg: github.com/parlor/parlor/client, desc: only localdev imports the client }
        lambdas-stay-small:
          files: ["**/functions/**", "!$test"]
          deny:
            - { pkg: github.com/parlor/parlor/infra/sqlite, desc: no Lambda links SQLite }
            - { pkg: github.com/spf13/cobra, desc: no Lambda links the command line }
        only-mains-name-the-games:
          files: ["!$test", "!**/main.go", "!**/games/games.go", "!**/localdev/players/released.go"]
          deny:
            - { pkg: github.com/parlor/parlor/engine/games$, desc: take the list of games as an argument }
        only-the-list-names-a-game:
          files: ["!$test", "!**/main.go", "!**/engine/games/**"]
          deny:
            - { pkg: github.com/parlor/parlor/engine/games/, desc: nothing outside a game's folder knows it }
        client-imports-the-engine:
          files: ["**/client/**"]
          deny:
            - { pkg: github.com/parlor/parlor/infra, desc: the client imports only the engine }
            - { pkg: github.com/parlor/parlor/functions, desc: the client imports only the engine }
            - { pkg: github.com/parlor/parlor/localdev, desc: nothing imports localdev }

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
