import * as path from "node:path";
import * as vscode from "vscode";
import * as protocol from "./protocol";
import { Server } from "./server";

const SETTLE_MILLISECONDS = 300;

/** The workspace's candidates, most likely first. It asks the server only while it can be seen. */
export class CandidatesView implements vscode.TreeDataProvider<protocol.Candidate>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView("rehint.candidates", { treeDataProvider: this });
  private readonly subscriptions: vscode.Disposable;
  private candidates: protocol.Candidate[] = [];
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly server: Server) {
    const schedule = () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.load(), SETTLE_MILLISECONDS);
    };
    this.view.message = "Reading the workspace…";
    this.subscriptions = vscode.Disposable.from(
      this.view,
      server.onChange(schedule),
      this.view.onDidChangeVisibility(schedule),
    );
  }

  getChildren(): protocol.Candidate[] {
    return this.candidates;
  }

  getTreeItem(candidate: protocol.Candidate): vscode.TreeItem {
    const uri = vscode.Uri.parse(candidate.uri);
    const selection = new vscode.Range(candidate.line - 1, 0, candidate.line - 1, 0);
    const item = new vscode.TreeItem(`${candidate.percent} ${candidate.name}`);
    item.description = path.basename(path.dirname(uri.fsPath));
    item.tooltip = `${candidate.message}\n\n${vscode.workspace.asRelativePath(uri)}`;
    item.iconPath = new vscode.ThemeIcon("symbol-class");
    item.accessibilityInformation = { label: candidate.message };
    item.command = { title: "Open", command: "vscode.open", arguments: [uri, { selection }] };
    return item;
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  private async load(): Promise<void> {
    if (!this.view.visible) return;
    const answer = await this.ask();
    this.candidates = answer.candidates;
    this.view.message = answer.error ?? (this.candidates.length ? "" : "No class in this workspace needs attention.");
    this.view.description = this.candidates.length ? String(this.candidates.length) : "";
    this.changed.fire();
  }

  private async ask(): Promise<{ candidates: protocol.Candidate[]; error: string | null }> {
    const client = await this.server.running();
    const stopped = { candidates: [], error: "The server is not running. Run “rehint: Restart Server”." };
    return client?.sendRequest(protocol.candidates, {}).catch(() => stopped) ?? stopped;
  }
}
