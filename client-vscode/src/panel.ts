import { readFileSync } from "node:fs";
import * as vscode from "vscode";

const VIEW_TYPE = "rehint.details";
/** The only commands that a link in the panel can run. */
const LINKED_COMMANDS = ["rehint.preview", "rehint.applyWish", "rehint.goToLine"];

export function isPanel(tab: vscode.Tab): boolean {
  return tab.input instanceof vscode.TabInputWebview && tab.input.viewType.endsWith(VIEW_TYPE);
}

/** One page beside the editor. It runs no script. */
export class Panel implements vscode.Disposable {
  private open: { topic: string; panel: vscode.WebviewPanel } | undefined;

  constructor(private readonly extensionUri: vscode.Uri) {}

  /** What it is about, while it is open. */
  get topic(): string | undefined {
    return this.open?.topic;
  }

  show(topic: string, title: string, body: string): void {
    const earlier = this.open;
    // A webview keeps its scroll position from page to page, so another topic gets a new one.
    if (earlier?.topic === topic) earlier.panel.reveal(undefined, true);
    else this.open = { topic, panel: this.create(title, earlier?.panel.viewColumn ?? vscode.ViewColumn.Beside) };
    if (earlier !== this.open) earlier?.panel.dispose();
    this.update(topic, body);
  }

  /** Does nothing if something else has been shown since. */
  update(topic: string, body: string): void {
    if (this.open?.topic === topic) this.open.panel.webview.html = this.page(body);
  }

  dispose(): void {
    this.open?.panel.dispose();
  }

  private create(title: string, viewColumn: vscode.ViewColumn): vscode.WebviewPanel {
    const panel = vscode.window.createWebviewPanel(
      VIEW_TYPE,
      title,
      { viewColumn, preserveFocus: true },
      { enableCommandUris: LINKED_COMMANDS, localResourceRoots: [] },
    );
    panel.iconPath = this.media("icon.png");
    panel.onDidDispose(() => {
      if (this.open?.panel === panel) this.open = undefined;
    });
    return panel;
  }

  private media(name: string): vscode.Uri {
    return vscode.Uri.joinPath(this.extensionUri, "media", name);
  }

  private page(body: string): string {
    return `<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <style>${readFileSync(this.media("panel.css").fsPath, "utf8")}</style></head><body>${body}</body></html>`;
  }
}
