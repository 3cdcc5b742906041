import { readFileSync } from "node:fs";
import * as vscode from "vscode";

/** The only commands that a link in the panel can run. */
const LINKED_COMMANDS = ["rehint.showProposal", "rehint.applyProposal", "rehint.goToLine"];

/** One page beside the editor. It runs no script. */
export class Panel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private shown = 0;

  constructor(private readonly extensionUri: vscode.Uri) {}

  /** Returns a function that replaces the body, unless something else has been shown since. */
  show(title: string, body: string): (newBody: string) => void {
    this.panel ??= this.create();
    this.panel.title = title;
    this.panel.reveal(undefined, true);
    const turn = ++this.shown;
    const fill = (content: string) => {
      if (this.panel && turn === this.shown) this.panel.webview.html = this.page(content);
    };
    fill(body);
    return fill;
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private create(): vscode.WebviewPanel {
    const panel = vscode.window.createWebviewPanel(
      "rehint.details",
      "rehint",
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableCommandUris: LINKED_COMMANDS, localResourceRoots: [] },
    );
    panel.iconPath = this.media("icon.png");
    panel.onDidDispose(() => (this.panel = undefined));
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
