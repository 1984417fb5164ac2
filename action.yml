name: warplint
description: Find warp-synchronous misuse in CUDA C++, and annotate the pull request.

inputs:
  paths:
    description: Files and directories to check, one a line.
    default: "."
  options:
    description: More options for warplint, split at spaces and line ends.
    default: ""
  sarif-file:
    description: Where to write a SARIF report as well, for code scanning.
    default: ""
  baseline:
    description: A baseline file, whose findings are not reported.
    default: ""
  diff:
    description: Report only findings on lines changed since this Git revision.
    default: ""
  fail-on-findings:
    description: Set to "false" to pass despite warnings. A run that cannot do its job always fails.
    default: "true"
  wheel:
    description: >-
      The path or URL of a warplint wheel. Without one, the warplint on PATH is used. Without
      that, the action builds a wheel, which needs LLVM 22 from apt, and caches it.
    default: ""

outputs:
  status:
    description: "warplint's exit status: 0 clean, 1 findings, 2 could not do the job."
    value: ${{ steps.check.outputs.status }}

runs:
  using: composite
  steps:
    - id: source
      shell: bash
      env:
        WHEEL: ${{ inputs.wheel }}
      run: '"$GITHUB_ACTION_PATH/tools/github-action" plan'

    - if: steps.source.outputs.cache-key != ''
      uses: actions/cache/restore@v4
      id: cache
      with:
        key: ${{ steps.source.outputs.cache-key }}
        path: ${{ runner.temp }}/warplint-wheel

    - shell: bash
      env:
        WHEEL: ${{ inputs.wheel }}
      run: '"$GITHUB_ACTION_PATH/tools/github-action" install'

    # Saved here, not at the job's end, which is skipped when there are findings.
    - if: steps.source.outputs.cache-key != '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.source.outputs.cache-key }}
        path: ${{ runner.temp }}/warplint-wheel

    - id: check
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        OPTIONS: ${{ inputs.options }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        BASELINE: ${{ inputs.baseline }}
        DIFF: ${{ inputs.diff }}
        FAIL_ON_FINDINGS: ${{ inputs.fail-on-findings }}
      run: '"$GITHUB_ACTION_PATH/tools/github-action" check'
