import * as vscode from "vscode";
import * as protocol from "./protocol";
import { Refresher } from "./refresher";
import { Server } from "./server";
import { count, sentence } from "./text";

const SETTLE_MILLISECONDS = 20;
const OPENS_THE_VIEW = "Click for the hints of the whole workspace.";

interface Look {
  text: string;
  tooltip: string;
  isError?: boolean;
}

/** Shows the server's state, and the hints of the Java file at hand. */
export function createStatusBar(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("rehint", vscode.StatusBarAlignment.Right);
  item.name = "rehint";

  async function update(): Promise<void> {
    const document = vscode.window.activeTextEditor?.document;
    if (document?.languageId !== "java" || !["file", "untitled"].includes(document.uri.scheme)) {
      item.hide();
      return;
    }
    const status = server.state === "running" && (await server.ask(protocol.status, { uri: document.uri.toString() }));
    const { text, tooltip, isError } = status ? lookOf(status) : lookWithoutServer(server);
    item.text = text;
    item.tooltip = tooltip;
    item.command = status ? "rehint.candidates.focus" : "rehint.showLogs";
    item.backgroundColor = isError ? new vscode.ThemeColor("statusBarItem.errorBackground") : undefined;
    item.show();
  }

  const refresher = new Refresher(update, SETTLE_MILLISECONDS);
  const onEditor = vscode.window.onDidChangeActiveTextEditor(refresher.schedule);
  return vscode.Disposable.from(item, refresher, onEditor, server.onChange(refresher.schedule));
}

function lookWithoutServer({ state }: Server): Look {
  const isError = state === "stopped";
  return { text: isError ? "$(error) rehint: stopped" : "$(sync~spin) rehint", tooltip: "Show rehint's logs", isError };
}

function lookOf({ hints, hidden, paused, error }: protocol.Status): Look {
  if (error) return { text: "$(error) rehint: error", tooltip: error, isError: true };
  if (paused) return { text: "$(debug-pause) rehint: paused", tooltip: `${sentence(paused)} ${OPENS_THE_VIEW}` };
  if (hints.length + hidden === 0)
    return { text: "$(check) rehint", tooltip: `No hint in this file. ${OPENS_THE_VIEW}` };
  const text = hints.length
    ? `$(lightbulb) rehint: ${count(hints.length, "hint")} in this file${hidden ? `, ${hidden} hidden` : ""}`
    : `$(eye-closed) rehint: ${count(hidden, "hidden hint")} in this file`;
  return { text, tooltip: OPENS_THE_VIEW };
}
