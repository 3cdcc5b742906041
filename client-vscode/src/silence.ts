import * as vscode from "vscode";
import { asComment } from "./text";

const PLACEHOLDER = "TODO: say why";

/** Turns the server's ready-made edit into a command that first asks for the reason. */
export function askingForReason(action: vscode.CodeAction | vscode.Command, document: vscode.TextDocument): typeof action {
  if (!(action instanceof vscode.CodeAction) || !action.edit) return action;
  const asking = new vscode.CodeAction(action.title, action.kind);
  const edits = action.edit.get(document.uri);
  asking.command = { title: action.title, command: "rehint.silence", arguments: [document, document.version, edits] };
  return asking;
}

export async function silence(document: vscode.TextDocument, version: number, edits: vscode.TextEdit[]): Promise<void> {
  const reason = await vscode.window.showInputBox({
    prompt: "Why should this class stay as it is? The reason goes into a comment beside the annotation.",
    validateInput: (text) => (text.trim() ? undefined : "Give a reason, for the next reader."),
  });
  if (reason === undefined || document.version !== version) return;
  const change = new vscode.WorkspaceEdit();
  for (const edit of edits) {
    change.replace(document.uri, edit.range, edit.newText.split(PLACEHOLDER).join(asComment(reason)));
  }
  const wasSaved = !document.isDirty;
  // The hint goes on saving. The user's other unsaved changes are theirs to save.
  if ((await vscode.workspace.applyEdit(change)) && wasSaved) await document.save();
}
