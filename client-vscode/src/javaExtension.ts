// Hands an extraction to Red Hat's Java extension, which has the compiler that rehint lacks.
import * as vscode from "vscode";
import { Range } from "vscode-languageclient";

const EXTENSION = "redhat.java";
const APPLY_REFACTORING = "java.action.applyRefactoringCommand";

export function hasJavaExtension(): boolean {
  return vscode.extensions.getExtension(EXTENSION) !== undefined;
}

/** `version` is that of the document when the range was worked out. */
export async function extractMethod(document: vscode.TextDocument, version: number, range: Range): Promise<void> {
  await vscode.extensions.getExtension(EXTENSION)?.activate();
  if (!(await vscode.commands.getCommands()).includes(APPLY_REFACTORING)) {
    void vscode.window.showWarningMessage(
      "rehint: the Java extension cannot refactor yet. Wait until it has loaded the project in Standard mode.",
    );
  } else if (document.version !== version) {
    void vscode.window.showWarningMessage("rehint: the file has changed since this proposal. Choose it again.");
  } else {
    const params = { textDocument: { uri: document.uri.toString() }, range, context: { diagnostics: [] } };
    await vscode.commands.executeCommand(APPLY_REFACTORING, "extractMethod", params);
  }
}
