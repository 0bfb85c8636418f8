# Keeps one pull request open in each repository of the organisation that needs one, as a GitHub App.
# Replace OWNER/tfmod@REF with the repository and commit that you take tfmod from.
# Run it from a private repository: the log shows the names of the others, and in a dry run their code.
name: tfmod fleet

on:
  schedule:
    - cron: "17 6 * * 1-5"
  workflow_dispatch:
    inputs:
      dry-run:
        description: Show the pull requests, and write nothing
        type: boolean
        default: true

permissions: {}

concurrency: tfmod-fleet

jobs:
  fix:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    steps:
      # The jobs share the App's rate limits, so with two, each writes half as often.
      - uses: OWNER/tfmod@REF
        with:
          mode: fix
          org: ${{ github.repository_owner }}
          app-id: ${{ vars.TFMOD_APP_ID }}
          app-key: ${{ secrets.TFMOD_APP_KEY }}
          args: >-
            --shard ${{ matrix.shard }}/${{ strategy.job-total }}
            --write-interval ${{ strategy.job-total }}
            --max-prs 20
            ${{ inputs.dry-run && '--dry-run' || '' }}
