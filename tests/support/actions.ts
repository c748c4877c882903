// A stand-in for GitHub Actions, as its docs describe it: caches never change and the newest match wins, a re-run keeps
// the run's id, commit, outputs and artifacts, an artifact's name is used once, and hidden files are not uploaded.
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { execa } from "execa";
import { parse } from "yaml";
import { fileWith, folder } from "./cli.js";
import { install } from "./project.js";
import type { Repo } from "./repo.js";

const copy = (from: string, to: string, filter = (_: string) => true) =>
  cpSync(from, to, { recursive: true, verbatimSymlinks: true, filter });

export function shims(scripts: Record<string, string>) {
  const bin = folder();
  for (const [name, text] of Object.entries(scripts))
    writeFileSync(join(bin, name), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  return `${bin}:${process.env.PATH}`;
}

export class GitHub {
  caches: { key: string; path: string; stored: string }[] = [];
  #runs = 0;

  constructor(
    readonly repo: Repo,
    readonly text: string,
  ) {}

  start(date: string, event = "schedule") {
    const run = { id: ++this.#runs, attempt: 0, event, sha: this.repo.git("rev-parse", "HEAD"), artifacts: folder() };
    return this.rerun({ ...run, jobs: {} }, date);
  }

  /** Runs the jobs that have not succeeded. */
  async rerun(earlier, date: string) {
    const run = { ...earlier, attempt: earlier.attempt + 1, jobs: { ...earlier.jobs }, summary: fileWith(""), log: "" };
    const workflow = parse(this.text);
    for (const [name, job] of Object.entries(workflow.jobs)) {
      if (run.jobs[name]?.result === "success") continue;
      const github = { run_id: run.id, run_attempt: run.attempt, event_name: run.event };
      const needed = [job.needs ?? []].flat().every((other) => run.jobs[other].result === "success");
      run.jobs[name] = { result: "skipped" };
      if (!holds(job.if, { github }, needed)) continue;
      const shards = job.strategy?.matrix.shard ?? [undefined];
      const context = { github, needs: run.jobs, strategy: { job_total: shards.length } };
      for (const shard of shards) {
        const done = await this.#job(run, workflow.env, job, { ...context, matrix: { shard }, steps: {} }, date);
        if (run.jobs[name].result !== "failure") run.jobs[name] = done;
      }
    }
    const isRed = Object.values(run.jobs).some(({ result }) => result === "failure");
    return { ...run, isRed, summary: readFileSync(run.summary, "utf8") };
  }

  async #job(run, variables, job, context, date: string) {
    const workspace = folder();
    const filled = (fields = {}) =>
      Object.fromEntries(
        Object.entries(fields).map(([name, text]) => [
          name,
          String(text).replace(/\$\{\{(.*?)\}\}/g, (_, code) => evaluate(code, context)),
        ]),
      );
    context.env = filled(variables);
    let isWell = true;
    for (const step of job.steps) {
      if (!holds(step.if, context, isWell)) continue;
      const output = fileWith("");
      const env = {
        ...context.env,
        ...filled(step.env),
        PATH: shims({ npm: "", date: `echo ${date}`, npx: 'shift 2; exec node_modules/.bin/diffrig "$@"' }),
        GITHUB_ACTIONS: "true",
        GITHUB_RUN_ID: `${run.id}`,
        GITHUB_RUN_ATTEMPT: `${run.attempt}`,
        GITHUB_REPOSITORY: "owner/name",
        GITHUB_OUTPUT: output,
        GITHUB_STEP_SUMMARY: run.summary,
      };
      if (step.uses) await this.#action(run, step.uses.split("@")[0], filled(step.with), workspace);
      const cwd = join(workspace, job.defaults?.run["working-directory"] ?? "");
      const { failed, all = "" } = step.run
        ? await execa("bash", ["-ec", step.run], { cwd, env, reject: false, all: true })
        : {};
      run.log += `${all}\n`;
      isWell &&= !failed;
      const outputs = Object.fromEntries(
        readFileSync(output, "utf8")
          .split("\n")
          .map((line) => line.split("=")),
      );
      context.steps[step.id] = { outputs, outcome: failed ? "failure" : "success" };
    }
    return { result: isWell ? "success" : "failure", outputs: filled(job.outputs) };
  }

  async #action(run, action: string, given, workspace: string) {
    const path = join(workspace, given.path ?? "");
    if (action === "actions/checkout") {
      await execa("git", [
        "clone",
        ...(given["fetch-depth"] === "0" ? [] : ["--depth=1"]),
        `file://${this.repo.dir}`,
        workspace,
      ]);
      await execa("git", ["checkout", run.sha], { cwd: workspace });
      install(workspace);
    } else if (action === "actions/cache/restore") {
      const own = this.caches.filter((cache) => cache.path === given.path);
      const [found] = [given.key, given["restore-keys"]].flatMap(
        (start) => own.findLast(({ key }) => key.startsWith(start)) ?? [],
      );
      if (found) copy(found.stored, path);
    } else if (action === "actions/cache/save") {
      if (!existsSync(path) || this.caches.some(({ key }) => key === given.key)) return;
      this.caches.push({ key: given.key, path: given.path, stored: folder() });
      copy(path, this.caches.at(-1).stored);
    } else if (action === "actions/upload-artifact") {
      if (existsSync(join(run.artifacts, given.name))) throw new Error(`the artifact ${given.name} exists`);
      if (existsSync(path)) copy(path, join(run.artifacts, given.name), (file) => !basename(file).startsWith("."));
    } else if (action === "actions/download-artifact") {
      const isWanted = (file: string) =>
        file.slice(run.artifacts.length + 1).startsWith(given.pattern.replace("*", ""));
      copy(run.artifacts, path, (file) => file === run.artifacts || isWanted(file));
    } else if (action !== "actions/setup-node") throw new Error(`no stand-in for ${action}`);
  }

  /** As when nothing has read them for a week. */
  expireCaches() {
    for (const { stored } of this.caches.splice(0)) rmSync(stored, { recursive: true });
  }
}

function evaluate(code: string, context: object) {
  return Function(
    ...Object.keys(context),
    `return ${code.replace("job-total", "job_total")}`,
  )(...Object.values(context));
}

/** A condition with no status function also asks that all is well so far. */
function holds(condition = "true", context: object, isWell: boolean) {
  const status = { always: () => true, cancelled: () => false, failure: () => !isWell };
  return (
    (isWell || /\w\(\)/.test(condition)) && evaluate(condition.replace(/\$\{\{|\}\}/g, ""), { ...context, ...status })
  );
}
