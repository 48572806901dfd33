# "goreleaser release --snapshot --clean" builds these into dist/. Go stamps the version, from the commit's tag.
version: 2
project_name: drillhall

builds:
  - main: ./cmd/drillhall
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - wrap_in_directory: true
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README.md, CITATION.cff, docs, examples]

checksum:
  name_template: checksums.txt

changelog:
  disable: true

release:
  disable: true # nothing is published
