import * as path from "node:path";
import * as vscode from "vscode";
import { PlanWithTexts } from "./protocol";

const SCHEME = "rehint-preview";

/** The read-only documents of a preview. */
export class PreviewTexts implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly registration = vscode.workspace.registerTextDocumentContentProvider(SCHEME, this);
  private texts = new Map<string, string>();

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.texts.get(uri.toString()) ?? "";
  }

  fill(fileUri: string, plan: PlanWithTexts): void {
    const texts: [vscode.Uri, string][] = [
      [previewUri("before", fileUri), plan.before],
      [previewUri("after", fileUri), plan.after],
      ...plan.newFiles.map(({ uri, text }): [vscode.Uri, string] => [previewUri("new", uri), text]),
    ];
    const earlier = [...this.texts.keys()];
    this.texts = new Map(texts.map(([uri, text]) => [uri.toString(), text]));
    for (const uri of new Set([...earlier, ...this.texts.keys()])) this.changed.fire(vscode.Uri.parse(uri));
  }

  dispose(): void {
    this.registration.dispose();
  }
}

export function fileName(uri: string): string {
  return path.posix.basename(vscode.Uri.parse(uri).path);
}

export function previewUri(version: "before" | "after" | "new", fileUri: string): vscode.Uri {
  return vscode.Uri.from({ scheme: SCHEME, path: `/${version}/${fileName(fileUri).replace(/(\.java)?$/, ".java")}` });
}

export function previewTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(({ input }) => {
      const uri =
        input instanceof vscode.TabInputTextDiff ? input.modified : input instanceof vscode.TabInputText && input.uri;
      return uri && uri.scheme === SCHEME;
    });
}
