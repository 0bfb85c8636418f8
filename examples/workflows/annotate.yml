# Shows tfmod's findings on the lines of each pull request, and fails if there are any.
# Replace OWNER/tfmod@REF with the repository and commit that you take tfmod from.
name: tfmod

on: pull_request

permissions:
  contents: read

jobs:
  annotate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: OWNER/tfmod@REF
        with:
          mode: annotate
