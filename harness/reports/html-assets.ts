export const STYLE = `
:root { color-scheme: light dark; --ink: #1d2330; --dim: #5d6678; --page: #f4f5f8; --card: #fff; --line: #d9dde6;
  --bad: #b3261e; --good: #1a7042; --mark: #ffe3df; --word: #fff1c2; --unit: #dcebff; --heat: 32 96 200; }
@media (prefers-color-scheme: dark) { :root { --ink: #e4e7ee; --dim: #9aa3b5; --page: #14171d; --card: #1d212a; --line: #363d4b;
  --bad: #ff8d84; --good: #6fd39a; --mark: #5a2622; --word: #54461a; --unit: #203c63; --heat: 110 168 255; } }
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 24px; max-width: 1180px; font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--page); }
h1 { font-size: 22px; margin: 0 0 6px; } h2 { font-size: 16px; margin: 0; display: inline; } h3 { font-size: 13px; margin: 0 0 8px; color: var(--dim); }
.red { color: var(--bad); } .green { color: var(--good); }
ul { margin: 0 0 16px; padding: 0; list-style: none; color: var(--dim); font-size: 13px; overflow-wrap: anywhere; }
ul.notices { color: var(--ink); font-size: 14px; }
pre, code, .tab, .piece { font: 12.5px/1.4 ui-monospace, monospace; } pre { margin: 8px 0; overflow-x: auto; }
details, section { background: var(--card); border: 1px solid var(--line); border-radius: 8px; padding: 12px 16px; margin-bottom: 12px; }
summary { cursor: pointer; overflow-wrap: anywhere; } p { margin: 8px 0; } .dim, .note { color: var(--dim); font-size: 13px; }
.badge { border: 1px solid; border-radius: 10px; padding: 0 8px; margin-right: 6px; font-size: 12px; color: var(--dim); } .badge.new { color: var(--bad); }
.setup { background: var(--page); padding: 8px 10px; border-radius: 6px; max-height: 20em; }
nav { display: flex; flex-wrap: wrap; gap: 4px; }
button { border: 1px solid var(--line); border-radius: 5px; padding: 3px 9px; background: var(--card); color: inherit; cursor: pointer; }
button[aria-pressed=true] { background: var(--unit); border-color: var(--ink); } .fails { color: var(--bad); font-weight: 600; }
.panes { display: grid; grid-template-columns: repeat(auto-fit, minmax(320px, 1fr)); gap: 12px; }
.pane { border: 1px solid var(--line); border-radius: 6px; padding: 10px; overflow-x: auto; }
mark { background: var(--mark); color: inherit; } mark.first, .differs { outline: 2px solid var(--bad); outline-offset: -1px; }
table { border-collapse: collapse; } .grid { margin-bottom: 8px; }
.grid td { border: 1px solid var(--line); min-width: 42px; height: 38px; padding: 2px; text-align: center; } .grid .piece { display: block; margin: 1px 0; font-size: 11px; }
.piece { display: inline-block; padding: 1px 6px; margin: 2px 4px 2px 0; border-radius: 4px; background: var(--page); }
.word { background: var(--word); } .unit { background: var(--unit); } .hurt { background: var(--mark); }
.label { display: inline-block; min-width: 64px; color: var(--dim); font-size: 12px; }
.scroll { overflow-x: auto; } .heat th { font: 11px/1 system-ui, sans-serif; text-align: right; padding: 0 5px 0 0; white-space: nowrap; }
.heat th[scope=col] { writing-mode: vertical-rl; text-align: left; padding: 5px 0 0 1px; }
.heat td { width: 15px; min-width: 15px; height: 15px; padding: 0; border: 1px solid var(--card); background: rgb(var(--heat) / var(--share, 0)); }
.heat td.never { background: var(--mark); } .heat td.impossible { background: repeating-linear-gradient(45deg, var(--line) 0 2px, transparent 2px 5px); }
`;

export const SCRIPT = `
for (const viewer of document.querySelectorAll(".viewer")) {
  const tabs = [...viewer.querySelectorAll(".tab")];
  const steps = [...viewer.querySelectorAll(".step")];
  const show = (shown) => steps[shown] && steps.forEach((step, i) => {
    step.hidden = i !== shown;
    tabs[i].setAttribute("aria-pressed", i === shown);
  });
  const move = (by) => show(steps.findIndex((step) => !step.hidden) + by);
  tabs.forEach((tab, i) => tab.addEventListener("click", () => show(i)));
  for (const button of viewer.querySelectorAll("[data-move]")) button.addEventListener("click", () => move(Number(button.dataset.move)));
  viewer.addEventListener("keydown", ({ key }) => move({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0));
}
`;
