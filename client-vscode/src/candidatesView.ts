import * as vscode from "vscode";
import { Row, rowsOf, summaryOf } from "./candidateItems";
import * as protocol from "./protocol";
import { Refresher } from "./refresher";
import { Server } from "./server";
import { treeItem } from "./treeItems";

const SETTLE_MILLISECONDS = 300;
const ONLY_BRANCH = "rehint.onlyBranch";
const STOPPED = {
  candidates: [],
  others: [],
  hidden: [],
  error: "the server is not running. Run “rehint: Restart Server”.",
};

/** The workspace's hints, most likely first. It asks the server only while it can be seen. */
export class CandidatesView implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView("rehint.candidates", { treeDataProvider: this });
  private readonly refresher = new Refresher(() => this.load(), SETTLE_MILLISECONDS);
  private readonly subscriptions: vscode.Disposable;
  private rows: Row[] = [];
  private drawn = "";

  constructor(
    private readonly server: Server,
    private readonly memory: vscode.Memento,
  ) {
    this.view.message = "Reading the workspace…";
    this.subscriptions = vscode.Disposable.from(
      this.view,
      this.refresher,
      server.onChange(this.refresher.schedule),
      this.view.onDidChangeVisibility(this.refresher.schedule),
    );
    void this.narrowToBranch(memory.get(ONLY_BRANCH, false));
  }

  getChildren(parent?: Row): Row[] {
    return parent ? (parent.children ?? []) : this.rows;
  }

  getTreeItem(row: Row): vscode.TreeItem {
    return treeItem(row);
  }

  async narrowToBranch(onlyBranch: boolean): Promise<void> {
    await this.memory.update(ONLY_BRANCH, onlyBranch);
    await vscode.commands.executeCommand("setContext", ONLY_BRANCH, onlyBranch);
    this.refresher.schedule();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async load(): Promise<void> {
    if (!this.view.visible || this.server.state === "starting") return;
    const onlyBranch = this.memory.get(ONLY_BRANCH, false);
    const overview = (await this.server.ask(protocol.candidates, { onlyBranch })) ?? STOPPED;
    this.view.message = summaryOf(overview, onlyBranch);
    // Drawing it again would swallow a click that is under way.
    if (this.drawn === JSON.stringify(overview)) return;
    this.drawn = JSON.stringify(overview);
    this.rows = rowsOf(overview);
    this.changed.fire();
  }
}
