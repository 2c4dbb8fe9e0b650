name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  DENO_VERSION: 2.9.6
  NO_COLOR: "1"

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          # The tests install the previous release from its commit.
          fetch-depth: 0
      - uses: denoland/setup-deno@v2
        with:
          deno-version: ${{ env.DENO_VERSION }}
      - run: .ci/run
      - run: deno publish --dry-run

  # Linux runs the tests as part of `check`.
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    # The test support needs /bin/sh and Unix sockets, so Windows reports without blocking.
    continue-on-error: ${{ matrix.os == 'windows-latest' }}
    timeout-minutes: 30
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: ${{ env.DENO_VERSION }}
      - run: deno task test

  compile:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: ${{ env.DENO_VERSION }}
      - run: deno task compile
      - name: Run the compiled command
        run: dist/compound learn --sample --json | jq -e '.candidates | length > 0'
      - name: Get a reminder from a compiled hook
        env:
          CLAUDE_CONFIG_DIR: ${{ runner.temp }}/claude
          BIN: ${{ runner.temp }}/bin
        run: |
          deno run -A install.ts --compile --bin-dir "$BIN"
          dist/compound lesson add "Pass -j2" --command make --scope global
          hook=$(jq -r '.hooks.PostToolUse[0].hooks[0].command' "$CLAUDE_CONFIG_DIR/settings.json")
          jq -n --arg cwd "$PWD" '{
            hook_event_name: "PostToolUse", session_id: "one", cwd: $cwd, tool_use_id: "call",
            tool_name: "Bash", tool_input: { command: "make" }, tool_response: { stdout: "" }
          }' | bash -c "$hook" | grep -F "Pass -j2"
          dist/compound uninstall --purge --yes
          test ! -e "$CLAUDE_CONFIG_DIR"

  publish:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [check, test, compile]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: ${{ env.DENO_VERSION }}
      - name: The tag names the version in deno.json
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version deno.json)"
      - run: deno publish
