# Keeps one pull request with tfmod's fixes open in this repository.
# Replace OWNER/tfmod@REF with the repository and commit that you take tfmod from.
#
# It uses the workflow's own token, so turn on "Allow GitHub Actions to create and approve pull requests". Such a pull
# request does not start your other workflows; to get a plan on it, pass an App as fix-organisation.yml does.
name: tfmod fixes

on:
  schedule:
    - cron: "17 6 * * 1"
  workflow_dispatch:

permissions:
  contents: write
  pull-requests: write

concurrency: tfmod-fixes

jobs:
  fix:
    runs-on: ubuntu-latest
    steps:
      - uses: OWNER/tfmod@REF
        with:
          mode: fix
          args: --label terraform
