- id: vcpgn-validate
  name: vcpgn validate
  description: Replay every game, and refuse records with errors.
  entry: vcpgn validate
  language: python
  files: (?i)\.(vc)?pgn(\.(gz|bz2|xz|zstd?))?$
  require_serial: true

- id: vcpgn-lint
  name: vcpgn lint
  description: Also refuse untidy records. Add --fix to its args to mend them.
  entry: vcpgn lint
  language: python
  files: (?i)\.(vc)?pgn(\.(gz|bz2|xz|zstd?))?$
  require_serial: true
