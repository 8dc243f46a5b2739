# NOT YET RUN. This repository has never been hosted, so only actionlint has checked this file, and no test has run on real
# Windows or macOS. Expect the first runs there to find faults, in the tests too. Once a system passes, take it out of
# `continue-on-error`. See docs/windows.md.
name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        node: [20, 24]
    runs-on: ${{ matrix.os }}
    continue-on-error: ${{ matrix.os != 'ubuntu-latest' }}
    timeout-minutes: 30
    defaults:
      run:
        # On Windows this is Git Bash, which puts the sh and bash that the tests start on the PATH.
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm ci --ignore-scripts
      - run: npm run build
      - name: Play an agent through every host's line, under the shell that the host would use
        run: |
          project="$RUNNER_TEMP/My Repo"
          package="$PWD/$(npm pack --silent | tail -n 1)"
          cp -R example "$project"
          cd "$project"
          git init --quiet
          npm install --save-dev --no-audit --no-fund "$package"
          node node_modules/preflight-gate/dist/preflight.cjs init --host cursor,claude,codex,gemini,copilot,opencode
          node .preflight/cli.cjs doctor
      - run: npm test
      - if: runner.os == 'Linux'
        run: npm run lint && npm run typecheck
