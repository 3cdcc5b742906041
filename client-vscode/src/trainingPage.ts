// The result of training, as HTML.
import { Training } from "./protocol";
import { escapeHtml } from "./text";

export function trainingPage(training: Training): string {
  const names: Record<string, string> = { pretrained: "Pretrained", loc: "Lines of code" };
  const rows = training.results.map(
    ({ learner, pd, auc, pdInterval: [low, high] }) =>
      `<tr><th scope="row">${names[learner] ?? "Your own"}</th>
       <td>${pd.toFixed(3)} (${low.toFixed(2)} to ${high.toFixed(2)})</td><td>${auc.toFixed(3)}</td></tr>`,
  );
  const table = `<h2>Tested forward in time</h2>
    <table class="terms"><tr><td></td><th>Found (95% interval)</th><th>AUC</th></tr>${rows.join("")}</table>
    <p class="note">Found: the share of restructured classes that a scorer finds when it flags 13% of the others.</p>`;
  return `<h1>${escapeHtml(training.outcome)}</h1>
    ${training.sources.map((line) => `<p>${escapeHtml(line)}</p>`).join("")}${rows.length ? table : ""}`;
}
