import * as vscode from "vscode";
import { Range } from "vscode-languageclient";
import { extractMethod, hasJavaExtension } from "./javaExtension";
import { detailsPage, proposalPage } from "./pages";
import { Panel } from "./panel";
import * as protocol from "./protocol";
import { Server } from "./server";

/** Shows why a class scores as it does, and what could be done about it. */
export class Advice {
  constructor(
    private readonly server: Server,
    private readonly panel: Panel,
  ) {}

  async showDetails(uri: string, name: string): Promise<void> {
    const { document } = await showFile(uri);
    const details = await this.ask(document, name, false);
    if (!details) return;
    const replace = this.panel.show(`rehint: ${name}`, detailsPage(details));
    // Precedents need the history, so they come second.
    const complete = await this.ask(document, name, true);
    if (complete) replace(detailsPage(complete));
  }

  async showDetailsAtCursor(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    if (!editor) return;
    const hints = vscode.languages.getDiagnostics(editor.document.uri).filter((hint) => hint.source === "rehint");
    const above = hints.filter((hint) => hint.range.start.line <= editor.selection.active.line);
    const name = (above.at(-1) ?? hints[0])?.message.split(" ")[0];
    if (name) await this.showDetails(editor.document.uri.toString(), name);
    else void vscode.window.showInformationMessage("rehint: no class in this file is a candidate.");
  }

  async showProposal(uri: string, name: string, index: number): Promise<void> {
    const editor = await showFile(uri);
    const details = await this.ask(editor.document, name, false);
    const proposal = details?.proposals[index];
    if (!details || !proposal) {
      void vscode.window.showInformationMessage("rehint: the class has changed. Open its code actions again.");
      return;
    }
    editor.selections = proposal.ranges.map(
      ({ start, end }) => new vscode.Selection(end.line, end.character, start.line, start.character),
    );
    this.panel.show(`rehint: ${name}`, proposalPage(details, proposal, hasJavaExtension()));
    editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenter);
  }

  async applyProposal(uri: string, version: number, range: Range): Promise<void> {
    // The Java extension takes its formatting from the active editor.
    await extractMethod((await showFile(uri)).document, version, range);
  }

  async goToLine(uri: string, line: number): Promise<void> {
    await showFile(uri, new vscode.Range(line - 1, 0, line - 1, 0));
  }

  private async ask(document: vscode.TextDocument, name: string, precedents: boolean): Promise<protocol.Details | null> {
    const client = await this.server.running();
    const details = await client?.sendRequest(protocol.details, { uri: document.uri.toString(), name, precedents });
    return details ?? null;
  }
}

/** In the editor group that already shows it, so that it does not open on top of the panel. */
async function showFile(uri: string, selection?: vscode.Range): Promise<vscode.TextEditor> {
  const target = vscode.Uri.parse(uri);
  const shown = vscode.window.visibleTextEditors.find((editor) => editor.document.uri.toString() === target.toString());
  return vscode.window.showTextDocument(target, { viewColumn: shown?.viewColumn ?? vscode.ViewColumn.One, selection });
}
