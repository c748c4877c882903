const forbid = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    forbid("an-engine-stands-alone", { path: "^(engine-[ab])/" }, { pathNot: "^$1/", dependencyTypesNot: ["core"] }),
    forbid("engines-are-reached-only-as-processes", { pathNot: "^engine-[ab]/" }, { path: "^engine-[ab]/" }),
    forbid("the-harness-knows-no-game", { path: "^harness/" }, { path: "^(generators|spellgrid)/" }),
    forbid("generators-know-no-tools", { path: "^generators/" }, { path: "^harness/(spellgrid|engines|cli)/" }),
    forbid(
      "the-product-needs-no-script",
      { path: "^(harness|generators)/" },
      { path: "^(scripts/|harness/main\\.ts)" },
    ),
    forbid("every-import-resolves", {}, { couldNotResolve: true }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "require", "node", "default"] },
  },
};
