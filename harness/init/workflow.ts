import { posix } from "node:path";
import { DEFAULTS } from "../core/options.js";

const STATE = `${DEFAULTS.out}/nightly`;

export interface Project {
  /** The game's file, from the project's folder. */
  game: string;
  /** That folder, from the top of the repository. It is empty for the top itself. */
  folder: string;
  /** The commands that install and build the project. */
  setup: string[];
  /** The command that runs a program which the project has installed. */
  exec: string;
}

/** Each project of a repository has a workflow and a cache of its own. */
export function nameOf({ folder }: Project): string {
  return ["diffrig", folder.replace(/\W+/g, "-")].filter(Boolean).join("-");
}

/** A workflow for GitHub Actions, with a nightly job and one for pull requests. */
export function workflowText(project: Project): string {
  const { game, folder, setup, exec } = project;
  // JSON is YAML too, and an action's paths lead from the top of the repository.
  const path = (name: string): string => JSON.stringify(posix.join(folder, name));
  const name = nameOf(project);
  const checkout = `- uses: actions/checkout@v7
        with:
          # Earlier commits are built, to tell a new bug from an old one.
          fetch-depth: 0
      - uses: actions/setup-node@v7
        with:
          node-version: ${Number.parseInt(process.versions.node, 10)}
      ${setup.map((command) => `- run: ${command}`).join("\n      ")}`;
  const night = `${STATE}/\${{ needs.date.outputs.date }}`;
  const key = `key: ${name}.\${{ github.run_id }}.\${{ github.run_attempt }}`;
  return `name: ${name}

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
  pull_request:

permissions:
  contents: read

env:
  # If your engines need a build of their own, add --build 'COMMAND' to each call of diffrig below.
  GAME: ${JSON.stringify(game)}
  # An artifact's name cannot be used again when a job is re-run.
  REPORT: diffrig-report-\${{ github.run_attempt }}

jobs:
  # A job of its own, so that "Re-run failed jobs" keeps the night's date.
  date:
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-latest
    outputs:
      date: \${{ steps.today.outputs.date }}
    steps:
      - id: today
        run: echo "date=$(date -u +%F)" >> "$GITHUB_OUTPUT"

  nightly:
    needs: date
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # Two nights at once would each save the cache without the other.
    concurrency: ${name}-nightly-\${{ github.ref }}${inFolder(folder)}
    steps:
      ${checkout}
      # The earlier nights. The newest cache has them all, with every earlier try at this one.
      - id: restore
        uses: actions/cache/restore@v5
        with:
          path: ${path(STATE)}
          ${key}
          restore-keys: ${name}.
      - run: exec ${exec} diffrig nightly --game "$GAME" --date "$DATE" --time 30m --out ${STATE} --github "$REPORT"
        env:
          DATE: \${{ needs.date.outputs.date }}
      - uses: actions/cache/save@v5
        if: always() && steps.restore.outcome == 'success'
        with:
          path: ${path(STATE)}
          ${key}
      - uses: actions/upload-artifact@v7
        if: always() && steps.restore.outcome == 'success'
        with:
          name: \${{ env.REPORT }}
          path: ${path(night)}

  pull-request:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 30${inFolder(folder)}
    steps:
      ${checkout}
      # HEAD is the request merged into its base, so HEAD^ is the base. Only a bug that the base lacks fails the job.
      - run: |
          flags=(--game "$GAME" --keep-going --canary --github "$REPORT")
          if git cat-file -e "HEAD^:./$GAME" 2>/dev/null; then flags+=(--since HEAD^); fi
          if [ -f ${DEFAULTS.known} ]; then flags+=(--known ${DEFAULTS.known}); fi
          if [ -d ${DEFAULTS.regressions} ]; then flags+=(--regressions ${DEFAULTS.regressions}); fi
          exec ${exec} diffrig run "\${flags[@]}"
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: \${{ env.REPORT }}
          path: ${path(DEFAULTS.out)}
`;
}

function inFolder(folder: string): string {
  return folder && `\n    defaults:\n      run:\n        working-directory: ${JSON.stringify(folder)}`;
}
