name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        # The oldest that package.json allows, and the image's.
        node: ["20.19", "26"]
    container: node:${{ matrix.node }}-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      # The install test clones this checkout, which belongs to the runner's user.
      - run: git config --global --add safe.directory '*'
      - run: bash .ci/run
