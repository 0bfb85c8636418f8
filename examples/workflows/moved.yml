# Fails a pull request that renames or moves a resource without a `moved` block. It needs no state and no secrets.
# Replace OWNER/tfmod@REF with the repository and commit that you take tfmod from.
name: tfmod moved

on: pull_request

permissions:
  contents: read

jobs:
  moved:
    runs-on: ubuntu-latest
    steps:
      # The second commit is the base to compare with.
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: OWNER/tfmod@REF
        with:
          mode: moved
