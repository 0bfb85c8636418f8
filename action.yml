name: tfmod
description: Annotate a pull request with tfmod's findings or its missing moved blocks, or open pull requests with fixes
branding:
  icon: git-pull-request
  color: purple

inputs:
  mode:
    description: "`annotate` checks the files that are checked out. `moved` fails if a pull request lacks a `moved` block. `fix` opens a pull request, and needs no checkout."
    default: annotate
  args:
    description: More arguments for `tfmod check`, `tfmod moved` or `tfmod bot`. Quotes group words; nothing is expanded. For `fix`, a bulk edit may follow `--`.
    default: ""
  since:
    description: For `moved`, the revision to compare with. The default is the base of the pull request or merge group.
    default: ""
  org:
    description: For `fix`, work on every repository of this organisation, and not just on this one.
    default: ""
  token:
    description: For `fix`, the token to use when there is no `app-id`.
    default: ${{ github.token }}
  app-id:
    description: For `fix`, the id or client id of the GitHub App to log in as.
    default: ""
  app-key:
    description: The App's private key.
    default: ""
  install:
    description: "`true` builds this version of tfmod with cargo, and caches it. `false` uses the one on the PATH."
    default: "true"

runs:
  using: composite
  steps:
    - id: source
      if: inputs.install == 'true'
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest=$(find . -type f ! -path './.git/*' ! -path './target/*' | sort | git hash-object --stdin-paths | git hash-object --stdin)
        echo "key=tfmod-$RUNNER_OS-$RUNNER_ARCH-${ImageOS:-}-$digest" >>"$GITHUB_OUTPUT"
        echo "$RUNNER_TEMP/tfmod/bin" >>"$GITHUB_PATH"

    - id: cache
      if: inputs.install == 'true'
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/tfmod
        key: ${{ steps.source.outputs.key }}

    # Built away from the checkout, whose rust-toolchain.toml would otherwise choose the compiler.
    - if: inputs.install == 'true' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        cargo install --locked --path . --root "$RUNNER_TEMP/tfmod" --target-dir "$RUNNER_TEMP/tfmod-build"

    # Saved now, as findings fail the job, and a failed job saves no cache at its end.
    - if: inputs.install == 'true' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/tfmod
        key: ${{ steps.source.outputs.key }}

    - id: tfmod
      shell: bash
      env:
        MODE: ${{ inputs.mode }}
        ARGS: ${{ inputs.args }}
        SINCE: ${{ inputs.since || github.event.merge_group.base_sha }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        ORG: ${{ inputs.org }}
        GITHUB_TOKEN: ${{ inputs.token }}
        TFMOD_APP_ID: ${{ inputs.app-id }}
        TFMOD_APP_KEY: ${{ inputs.app-key }}
      run: |
        # The base that the event names may be older than the one that GitHub merged the pull request into.
        find_base() {
          if [[ ! $PULL_HEAD ]]; then echo "::error::this is not a pull request, so give the input since"; exit 2; fi
          # In a shallow clone, only the commit's own text names its parents.
          parents=$(git cat-file commit HEAD | sed -n '1,/^$/s/^parent //p') || true
          if [[ $parents == *$'\n'"$PULL_HEAD" ]]; then
            SINCE=${parents%%$'\n'*}
          elif [[ $(git rev-parse HEAD) == "$PULL_HEAD" ]]; then
            SINCE=$PULL_BASE...
          else
            echo "::error::check out the pull request first, or give the input since"
            exit 2
          fi
        }
        # If this fails, tfmod says what is missing.
        fetch_if_missing() {
          if [[ $1 =~ ^[0-9a-f]{40,}$ && $(git rev-parse --is-shallow-repository) == true ]] && ! git cat-file -e "$1"; then
            GIT_TERMINAL_PROMPT=0 git fetch --quiet --no-tags --depth=1 origin "$1" || true
          fi
        }
        case $MODE in
          annotate) command=(tfmod check --format github) ;;
          moved)
            if [[ ! $SINCE ]]; then find_base; fi
            fetch_if_missing "$SINCE"
            command=(tfmod moved --check --format github "--since=$SINCE")
            ;;
          fix) if [[ $ORG ]]; then command=(tfmod bot --org "$ORG"); else command=(tfmod bot --repo "$GITHUB_REPOSITORY"); fi ;;
          *) echo "::error::mode must be annotate, moved or fix"; exit 2 ;;
        esac
        words=$(xargs printf '%s\n' <<<"$ARGS")
        while IFS= read -r word; do
          if [[ $word ]]; then command+=("$word"); fi
        done <<<"$words"
        if [[ $MODE != fix ]]; then exec "${command[@]}"; fi

        # A dry run prints lines of other repositories, which must not be taken for workflow commands.
        resume=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
        echo "::stop-commands::$resume"
        trap 'echo "::$resume::"; tail -n 1000 "$RUNNER_TEMP/tfmod.txt" | sed "s/^/    /" >>"$GITHUB_STEP_SUMMARY"' EXIT
        "${command[@]}" | tee "$RUNNER_TEMP/tfmod.txt"
