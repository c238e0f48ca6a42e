version: "2"

linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - misspell
    - revive
    - unconvert
  exclusions:
    generated: disable # Users lint what we generate.
    presets:
      - std-error-handling
    rules:
      # Generated code has one shape, whether there is one case or many.
      - path: _gen\.go$
        text: singleCaseSwitch

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
