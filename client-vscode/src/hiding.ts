// Silencing a hint, and bringing a hidden one back.
import * as vscode from "vscode";
import { showFile } from "./editors";
import { HiddenHint, Wish } from "./protocol";
import { Server } from "./server";

export async function silence(server: Server, wish: Wish): Promise<void> {
  const reason = await vscode.window.showInputBox({
    prompt: "Why should this stay as it is? The reason goes into a comment beside the annotation.",
    validateInput: (text) => (text.trim() ? undefined : "Give a reason, for the next reader."),
  });
  if (reason !== undefined) await applyAndSave(server, { ...wish, reason });
}

export async function restore(server: Server, { uri, name, line, cause }: HiddenHint): Promise<void> {
  if (cause === "silenced") await applyAndSave(server, { kind: "unsilence", uri, name }, line);
  else await vscode.commands.executeCommand("rehint.restorePostponed", uri, name);
}

/** The user's other unsaved changes are theirs to save. */
async function applyAndSave(server: Server, wish: Wish, line?: number): Promise<void> {
  const { document } = await showFile(wish.uri, line);
  const wasSaved = !document.isDirty;
  if ((await server.apply({ ...wish, uri: document.uri.toString() })) && wasSaved) await document.save();
}
