version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - exhaustive
    - forbidigo
    - gocognit
    - gocritic
    - intrange
    - modernize
    - nilerr
    - noctx
    - nolintlint
    - revive
    - rowserrcheck
    - sloglint
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  settings:
    # Imports point down: edges, features, base, sdk.
    depguard:
      rules:
        sdk:
          files: ["${config-path}/sdk/**"]
          deny:
            - { pkg: patchbay/internal, desc: the SDK is public and stands alone }
            - { pkg: patchbay/connectors, desc: the SDK knows no connector }
        connectors:
          files: ["${config-path}/connectors/*/**", "!$test"]
          deny:
            - { pkg: patchbay/internal, desc: "of our packages, a connector imports only the SDK" }
            - { pkg: patchbay/connectors, desc: a connector shares no code with another or with its fake }
            - { pkg: database/sql, desc: a connector sees no database }
            - { pkg: os, desc: a connector reads only its own connection's settings }
        base:
          files:
            - "${config-path}/internal/{db,egress,fault,i18n,mapping,notify,peer,region,spool,typed,vault}/**"
            - "!$test"
          list-mode: lax
          allow: [patchbay/internal/db, patchbay/internal/i18n, patchbay/internal/region, patchbay/internal/spool, patchbay/internal/vault]
          deny:
            - { pkg: patchbay/internal, desc: a base package imports no feature or edge }
            - { pkg: patchbay/connectors, desc: a base package knows no connector }
        features:
          files:
            - "${config-path}/internal/**"
            - "!${config-path}/internal/{api,app,demo,web}/**"
            - "!$test"
          deny:
            - { pkg: patchbay/internal/app, desc: only commands import the wiring }
            - { pkg: patchbay/internal/web, desc: a feature imports no edge }
            - { pkg: patchbay/internal/api, desc: a feature imports no edge }
            - { pkg: patchbay/connectors, desc: features get connectors from the catalogue }
        web:
          files: ["${config-path}/internal/{api,web}/**", "!${config-path}/internal/web/browsertest/**", "!$test"]
          deny:
            - { pkg: patchbay/internal/app, desc: only commands import the wiring }
            - { pkg: patchbay/connectors, desc: an edge gets connectors from the catalogue }
        edges:
          files: ["${config-path}/internal/{api,web}/**", "!${config-path}/internal/web/browsertest/**", "${config-path}/cmd/**", "!$test"]
          deny:
            - { pkg: database/sql, desc: an edge holds no SQL }
            - { pkg: patchbay/internal/db, desc: an edge holds no SQL }
    exhaustive:
      default-signifies-exhaustive: true
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^http\.(DefaultClient|DefaultTransport|Get|Head|Post|PostForm)$
          msg: outside calls go through internal/egress
    gocognit:
      min-complexity: 25
    thelper:
      # A function given to dbtest.Each is a test's body, not a helper.
      test: { begin: false }
  exclusions:
    presets: [std-error-handling]
    rules:
      - path: _test\.go
        linters: [gocognit]

formatters:
  enable: [gci, gofumpt]
  settings:
    gci:
      sections: [standard, default, localmodule]
    gofumpt:
      module-path: patchbay
