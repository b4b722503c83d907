# Run by make dist, which sets the variables, packs the npm package first, and publishes nothing.
version: 2
project_name: pounce
dist: .bin/release

snapshot:
  version_template: "{{ .Env.DIST_VERSION }}"

builds:
  - main: ./cmd/pounce
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
    # A release holds none of its builder's paths. Other builds keep them, so as to share Go's cache with the tests.
    flags: ['-trimpath={{ not (contains .Version "+") }}']
    ldflags: ["-s -w {{ .Env.DIST_STAMP }}"]
    hooks:
      post:
        - cmd: "'{{ .Env.DIST_TOOLS }}/python' -m hatchling build --target wheel --directory ../../.bin/dist"
          dir: env/python
          env: ["DIST_PROGRAM={{ .Path }}", "DIST_TARGET={{ .Os }}_{{ .Arch }}"]

archives:
  - name_template: "pounce_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    files: [README.md, docs/*.md, docs/*.png, docs/games/*]
    format_overrides:
      - goos: windows
        formats: [zip]

checksum:
  name_template: checksums.txt
  extra_files:
    - glob: .bin/dist/*
