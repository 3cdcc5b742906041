import * as vscode from "vscode";
import { fileName, previewUri } from "./previewTexts";
import { PlanWithTexts, Step } from "./protocol";
import { sentence } from "./text";
import { Look, treeItem } from "./treeItems";

export type StepItem = Look & { step?: Step };

/** The steps of the plan that is being previewed, each with a check box. */
export class StepsView implements vscode.TreeDataProvider<StepItem>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView("rehint.steps", { treeDataProvider: this });
  private items: StepItem[] = [];

  constructor(include: (step: Step, isIncluded: boolean) => void) {
    this.view.onDidChangeCheckboxState(({ items }) => {
      for (const [{ step }, state] of items) if (step) include(step, state === vscode.TreeItemCheckboxState.Checked);
    });
  }

  getChildren(): StepItem[] {
    return this.items;
  }

  getTreeItem(item: StepItem): vscode.TreeItem {
    return treeItem(item);
  }

  fill(plan: PlanWithTexts): void {
    this.items = [...plan.steps.map(stepItem), ...plan.newFiles.map(({ uri }) => newFileItem(uri))];
    const lines = [...plan.outcomes.map((text) => `it takes ${text}`), ...plan.left.map((text) => `left: ${text}`)];
    this.view.message = lines.map(sentence).join("\n");
    this.changed.fire();
  }

  dispose(): void {
    this.view.dispose();
  }
}

function stepItem(step: Step): StepItem {
  const { Checked, Unchecked } = vscode.TreeItemCheckboxState;
  const item: StepItem = {
    step,
    label: step.text,
    tooltip: step.text,
    checkboxState: step.included ? Checked : Unchecked,
  };
  if (step.name && step.included) {
    item.contextValue = "named";
    item.command = { title: "Rename", command: "rehint.renameStep", arguments: [{ step }] };
  }
  return item;
}

function newFileItem(uri: string): StepItem {
  return {
    label: fileName(uri),
    description: "new file",
    iconPath: new vscode.ThemeIcon("new-file"),
    command: { title: "Open", command: "vscode.open", arguments: [previewUri("new", uri)] },
  };
}
