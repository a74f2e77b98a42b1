name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    # This image has rustup, Chrome, a matching chromedriver and Firefox.
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/emberwake
            ~/.cargo/registry
            target
          key: rust-${{ runner.os }}-${{ hashFiles('Cargo.lock', 'scripts/toolchain.mjs') }}
      # The image also has a Chromium, which would be found first and need not match the driver.
      - run: echo "CHROMIUM=$(command -v google-chrome)" >> "$GITHUB_ENV"
      - run: npm test
