name: Rehearse
description: Runs Rehearse suites against your assistant, with annotations at the corpus line, a job summary and an HTML report.

inputs:
  paths:
    description: Suite files, folders or globs, one a line.
    required: true
  target:
    description: What is under test, such as openai:gpt-5.6-luna or module:assistant.ts. Left out, the config file decides.
  base-url:
    description: The address of a compatible model server.
  baseline:
    description: A results file to gate against.
  args:
    description: More flags for "rehearse run", split at spaces unless they are quoted.
  out-dir:
    description: Where the journal and the reports go.
    default: .rehearse
  artifact-name:
    description: The name under which the reports are uploaded. Empty uploads nothing.
    default: rehearse-reports

outputs:
  exit-code:
    description: 0 passed, 1 failed or unsafe, 2 bad input, 3 no verdict.
    value: ${{ steps.run.outputs.exit-code }}
  results:
    description: The path of the results file.
    value: ${{ steps.run.outputs.results }}

runs:
  using: composite
  steps:
    # From the action's own commit, so that the ref in "uses" pins the version.
    - name: Build Rehearse
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH/../../.."
        npx -y "$(node -p 'require("./package.json").packageManager')" -s rehearse --version
    - name: Run the suites
      id: run
      shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_TARGET: ${{ inputs.target }}
        INPUT_BASE_URL: ${{ inputs.base-url }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_OUT_DIR: ${{ inputs.out-dir }}
      run: bash "$GITHUB_ACTION_PATH/run.sh"
    - if: ${{ !cancelled() && steps.run.outputs.exit-code != '' && inputs.artifact-name != '' }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact-name }}
        path: |
          ${{ inputs.out-dir }}/report.html
          ${{ inputs.out-dir }}/results.json
          ${{ inputs.out-dir }}/junit.xml
        include-hidden-files: true
