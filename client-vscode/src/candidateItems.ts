// The rows of the candidates view.
import * as vscode from "vscode";
import { Candidate, HiddenHint, Hint, Overview, Smell } from "./protocol";
import { count } from "./text";
import { Look } from "./treeItems";

const MOST_CLASSES_EXPANDED = 5;
const CAUSES = { postponed: "postponed", silenced: "silenced", baseline: "in the baseline" };
const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;

export type Row<Subject = Hint> = Look & { hint?: Subject; children?: Row[] };

export function rowsOf({ candidates, others, hidden }: Overview): Row[] {
  const isShort = candidates.length + others.length <= MOST_CLASSES_EXPANDED;
  const rows = [
    ...candidates.map((candidate) => classRow(candidate, isShort, true)),
    ...others.map((other) => classRow(other, isShort, false)),
  ];
  if (hidden.length) {
    const collapsibleState = rows.length ? Collapsed : Expanded;
    const look = {
      label: "Hidden",
      description: count(hidden.length, "hint"),
      iconPath: new vscode.ThemeIcon("eye-closed"),
    };
    rows.push({ ...look, collapsibleState, children: hidden.map(hiddenRow) });
  }
  return withIds(rows, "");
}

export function summaryOf({ candidates, others, hidden, error }: Overview, onlyBranch: boolean): string {
  const classes = [...candidates, ...others];
  const place = onlyBranch ? "in what this branch changed" : "in the workspace";
  const smells = classes.reduce((sum, { smellsLeft }) => sum + smellsLeft, 0);
  const shown = `${count(classes.length, "class", "classes")} with ${count(smells, "smell")} ${place}.`;
  if (error) return `Error: ${error}${classes.length ? `\n${shown}` : ""}`;
  if (hidden.length)
    return `${classes.length ? shown : `No hint is shown ${place}.`} ${count(hidden.length, "hint")} hidden.`;
  return classes.length ? shown : `Nothing ${place} needs attention.`;
}

/** A class that is listed only for its methods has no plan or score of its own to show. */
function classRow(candidate: Candidate, isExpanded: boolean, isFlagged: boolean): Row {
  const children = [
    ...candidate.methods.map(methodRow),
    ...candidate.smells.map((smell) => smellRow(candidate, smell)),
  ];
  const row = { ...hintRow(candidate, "symbol-class"), children, collapsibleState: isExpanded ? Expanded : Collapsed };
  const tooltip = vscode.workspace.asRelativePath(vscode.Uri.parse(candidate.uri));
  return isFlagged
    ? row
    : { ...row, contextValue: undefined, description: count(candidate.smellsLeft, "smell"), tooltip };
}

function methodRow(method: Hint): Row {
  const children = method.smells.map((smell) => smellRow(method, smell));
  return { ...hintRow(method, "symbol-method"), children, collapsibleState: Collapsed };
}

function hiddenRow(hint: HiddenHint): Row {
  const contextValue = hint.cause === "baseline" ? undefined : "restorable";
  return { ...hintRow(hint, "eye-closed"), description: CAUSES[hint.cause], contextValue };
}

function hintRow(hint: Hint, icon: string): Row {
  return {
    hint,
    label: hint.label,
    description: [count(hint.smellsLeft, "smell"), hint.percent, hint.paused].filter(Boolean).join(" · "),
    tooltip: `${hint.message}\n\n${vscode.workspace.asRelativePath(vscode.Uri.parse(hint.uri))}`,
    iconPath: new vscode.ThemeIcon(hint.paused ? "debug-pause" : icon),
    contextValue: "hint",
    command: opening(hint.uri, hint.line),
  };
}

function smellRow({ uri }: Hint, { text, line }: Smell): Row {
  return { label: text, tooltip: text, collapsibleState: None, command: opening(uri, line) };
}

function opening(uri: string, line: number): vscode.Command {
  return { title: "Open", command: "rehint.goToLine", arguments: [uri, line] };
}

/** By its id a row stays open or closed while the list changes around it. */
function withIds(rows: Row[], parent: string): Row[] {
  const seen = new Map<string, number>();
  for (const row of rows) {
    const name = row.hint ? `${row.hint.uri}#${row.hint.name}` : "";
    seen.set(name, (seen.get(name) ?? 0) + 1);
    row.id = `${parent}/${name}/${seen.get(name) ?? 0}`;
    withIds(row.children ?? [], row.id);
  }
  return rows;
}
