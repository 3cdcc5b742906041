// Shows files without covering the panel.
import * as vscode from "vscode";
import { Range } from "vscode-languageclient";
import { isPanel } from "./panel";

/** The group that shows the file already, or else one that does not show the panel. */
export function columnFor(uri: vscode.Uri): vscode.ViewColumn {
  const { activeTabGroup, all } = vscode.window.tabGroups;
  const free = [activeTabGroup, ...all].filter(({ activeTab }) => !(activeTab && isPanel(activeTab)));
  const showing = free.find(
    ({ activeTab }) =>
      activeTab?.input instanceof vscode.TabInputText && activeTab.input.uri.toString() === uri.toString(),
  );
  return (showing ?? free[0])?.viewColumn ?? vscode.ViewColumn.Beside;
}

/** Without a line, the cursor stays where it was. */
export async function showFile(uri: string, line?: number): Promise<vscode.TextEditor> {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
  const row = line === undefined ? undefined : document.lineAt(Math.min(line, document.lineCount) - 1);
  const start = row && new vscode.Position(row.lineNumber, row.firstNonWhitespaceCharacterIndex);
  const selection = start && new vscode.Range(start, start);
  return vscode.window.showTextDocument(document, { viewColumn: columnFor(document.uri), selection });
}

/** With a cursor on each place, so that typing replaces them all. */
export async function selectAll(uri: string, places: Range[]): Promise<void> {
  const editor = await showFile(uri);
  editor.selections = places.map(
    ({ start, end }) => new vscode.Selection(start.line, start.character, end.line, end.character),
  );
  editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}
