version: "2"

run:
  tests: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
  settings:
    # Imports go one way: app -> controller -> kube, digitalocean -> lb.
    depguard:
      rules:
        below-app:
          files: ["**/internal/controller/**", "**/internal/kube/**", "**/internal/digitalocean/**", "**/internal/lb/**", "!$test"]
          deny:
            - pkg: github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app
        below-controller:
          files: ["**/internal/kube/**", "**/internal/digitalocean/**", "**/internal/lb/**", "!$test"]
          deny:
            - pkg: github.com/mooring-ccm/mooring/cloud-controller-manager/internal/controller
        pure:
          files: ["**/internal/lb/**", "!$test"]
          deny:
            - pkg: github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube
            - pkg: github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean
            - pkg: context
            - pkg: net/http
            - pkg: github.com/digitalocean/godo
            - pkg: k8s.io/client-go
            - pkg: k8s.io/klog
            - pkg: sigs.k8s.io/controller-runtime
        test-helpers:
          files: ["!$test"]
          deny:
            - pkg: github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbtest
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - (io.Closer).Close
    misspell:
      # The tests mistype annotations on purpose.
      ignore-rules: [netwrok, nmae]
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      enable-default-rules: true
      rules:
        # Interface methods and handlers read better with their parameters named.
        - name: unused-parameter
          disabled: true

formatters:
  enable:
    - gofmt
    - goimports
    - golines
  settings:
    golines:
      max-len: 120
      tab-len: 2
      reformat-tags: false

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
