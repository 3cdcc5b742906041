import * as vscode from "vscode";
import { Server } from "./server";

/** Shows the server's state, and the number of hints in the Java file at hand. */
export function createStatusBar(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("rehint", vscode.StatusBarAlignment.Right);
  item.name = "rehint";

  function update(): void {
    const document = vscode.window.activeTextEditor?.document;
    const hints = document ? vscode.languages.getDiagnostics(document.uri).filter((d) => d.source === "rehint") : [];
    const isStopped = server.state === "stopped";
    if (isStopped) item.text = "$(error) rehint: stopped";
    else if (server.state === "starting") item.text = "$(sync~spin) rehint";
    else if (hints.length === 0) item.text = "$(check) rehint";
    else item.text = `$(lightbulb) rehint: ${hints.length} ${hints.length === 1 ? "hint" : "hints"}`;
    item.tooltip = isStopped ? "Show rehint's logs" : "Show the workspace's refactoring candidates";
    item.command = isStopped ? "rehint.showLogs" : "rehint.candidates.focus";
    item.backgroundColor = isStopped ? new vscode.ThemeColor("statusBarItem.errorBackground") : undefined;
    if (document?.languageId === "java") item.show();
    else item.hide();
  }

  return vscode.Disposable.from(
    item,
    server.onChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.languages.onDidChangeDiagnostics(update),
  );
}
