import * as vscode from "vscode";
import { detailsPage, noticePage } from "./detailsPage";
import { showFile } from "./editors";
import { Panel } from "./panel";
import * as protocol from "./protocol";
import { Refresher } from "./refresher";
import { Server } from "./server";

const SETTLE_MILLISECONDS = 100;

interface Subject {
  uri: string;
  name: string;
}

/** Shows one hint in the panel, and keeps that page true for as long as it is open. */
export class Details implements vscode.Disposable {
  private subject: Subject | undefined;
  private readonly refresher = new Refresher(() => this.refresh(), SETTLE_MILLISECONDS);
  private readonly subscription: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly panel: Panel,
  ) {
    this.subscription = server.onChange(this.refresher.schedule);
  }

  async show(uri: string, name: string, line?: number): Promise<void> {
    const { document } = await showFile(uri, line);
    const subject = (this.subject = { uri: document.uri.toString(), name });
    const page = await this.page(subject, false);
    if (subject !== this.subject) return;
    this.panel.show(topicOf(subject), `rehint: ${name.replace(/\(.*/, "()")}`, page);
    // Precedents need the history, so they come second.
    this.refresher.schedule();
  }

  async showAtCursor(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    if (!editor) return;
    const [uri, cursor] = [editor.document.uri.toString(), editor.selection.active.line + 1];
    const hints = (await this.server.ask(protocol.status, { uri }))?.hints ?? [];
    const around = hints.filter(({ line, endLine }) => line <= cursor && cursor <= endLine);
    const hint = around.sort((one, other) => other.line - one.line)[0] ?? hints[0];
    if (hint) await this.show(uri, hint.name);
    else void vscode.window.showInformationMessage("rehint: this file has no hint.");
  }

  /** Closes the panel to make room. Returns a function that brings it back. */
  putAside(): () => Promise<void> {
    const subject = this.shown;
    if (subject) this.panel.dispose();
    return async () => {
      if (subject) await this.show(subject.uri, subject.name);
    };
  }

  dispose(): void {
    this.refresher.dispose();
    this.subscription.dispose();
  }

  private get shown(): Subject | undefined {
    return this.subject && this.panel.topic === topicOf(this.subject) ? this.subject : undefined;
  }

  private async refresh(): Promise<void> {
    const subject = this.shown;
    if (subject) this.panel.update(topicOf(subject), await this.page(subject, true));
  }

  private async page(subject: Subject, precedents: boolean): Promise<string> {
    const details = await this.server.ask(protocol.details, { ...subject, precedents });
    if (details) return detailsPage(details);
    if (details === undefined) return noticePage("The server is not running.");
    const error = (await this.server.ask(protocol.status, { uri: subject.uri }))?.error;
    const isOpen = vscode.workspace.textDocuments.some(({ uri }) => uri.toString() === subject.uri);
    return noticePage(error ?? (isOpen ? `${subject.name} has no hint any more.` : "Its file is no longer open."));
  }
}

function topicOf({ uri, name }: Subject): string {
  return `${uri}#${name}`;
}
