const forbid = (name, from, to) => ({ name, severity: "error", from, to });

/** What each folder of the harness may import, beside itself. docs/architecture.md has the same table. */
const LAYERS = {
  core: [],
  files: ["core"],
  engines: ["core", "files"],
  findings: ["core", "engines"],
  reports: ["core"],
  search: ["core", "files", "engines", "findings"],
  run: ["core", "files", "engines", "findings", "search", "reports"],
  init: ["core", "files"],
  nightly: ["core", "files", "engines", "search", "run"],
  measure: ["core", "files", "engines", "findings", "search", "run"],
};

module.exports = {
  forbidden: [
    forbid("an-engine-stands-alone", { path: "^(engine-[ab])/" }, { pathNot: "^$1/", dependencyTypesNot: ["core"] }),
    forbid("engines-are-reached-only-as-processes", { pathNot: "^engine-[ab]/" }, { path: "^engine-[ab]/" }),
    forbid("the-harness-knows-no-game", { path: "^harness/" }, { path: "^(generators|spellgrid)/" }),
    ...Object.entries(LAYERS).map(([layer, below]) =>
      forbid(
        `${layer}-keeps-to-its-layer`,
        { path: `^harness/${layer}/` },
        { path: "^harness/", pathNot: `^harness/(${[layer, ...below].join("|")})/` },
      ),
    ),
    // The inspector only looks into values of this process.
    forbid(
      "core-and-reports-do-no-io",
      { path: "^harness/(core|reports)/" },
      { dependencyTypes: ["core"], pathNot: "inspector$" },
    ),
    forbid(
      "generators-need-only-the-core",
      { path: "^generators/" },
      { path: "^(harness|spellgrid)/", pathNot: "^harness/core/" },
    ),
    forbid(
      "the-product-needs-no-script-or-test",
      { path: "^(harness|generators|spellgrid)/" },
      { path: "^(scripts|tests)/" },
    ),
    forbid("no-import-cycle", { pathNot: "^(engine-[ab]|node_modules)/" }, { circular: true }),
    // The package's own name resolves only once it is built.
    forbid("every-import-resolves", {}, { couldNotResolve: true, pathNot: "^diffrig$" }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    // These games have packages of their own, which only their benchmark installs.
    exclude: { path: "^scripts/bench/pairs/" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "require", "node", "default"] },
  },
};
