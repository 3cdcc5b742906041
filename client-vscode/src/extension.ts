import * as vscode from "vscode";
import { Middleware } from "vscode-languageclient";
import { Row } from "./candidateItems";
import { CandidatesView } from "./candidatesView";
import { Details } from "./details";
import { selectAll, showFile } from "./editors";
import { restore, silence } from "./hiding";
import { Panel } from "./panel";
import { Preview } from "./preview";
import * as protocol from "./protocol";
import { Server } from "./server";
import { createStatusBar } from "./statusBar";
import { StepItem } from "./stepsView";
import { trainOnce } from "./training";

let stopServer: (() => Promise<void>) | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const log = vscode.window.createOutputChannel("rehint", { log: true });
  const middleware: Middleware = {
    // The server answers this one with a plain message, for editors that have no panel.
    executeCommand(command, commandArguments, next) {
      if (command === "rehint.showDetails") return details.show(...(commandArguments as [string, string]));
      return next(command, commandArguments) as Thenable<unknown>;
    },
  };
  const server = new Server(context.extensionPath, log, middleware);
  const panel = new Panel(context.extensionUri);
  const details: Details = new Details(server, panel);
  const preview = new Preview(server, details);
  const candidates = new CandidatesView(server, context.workspaceState);
  const commands: Record<string, (...commandArguments: never[]) => unknown> = {
    "rehint.explain": () => details.showAtCursor(),
    "rehint.explainCandidate": ({ hint }: Row) => hint && details.show(hint.uri, hint.name, hint.line),
    "rehint.previewCandidate": ({ hint }: Row) =>
      hint && preview.open({ kind: "plan", uri: hint.uri, name: hint.name }),
    "rehint.restoreHint": ({ hint }: Row<protocol.HiddenHint>) => hint && restore(server, hint),
    "rehint.showBranch": () => candidates.narrowToBranch(true),
    "rehint.showWorkspace": () => candidates.narrowToBranch(false),
    "rehint.preview": (wish: protocol.Wish) => preview.open(wish),
    "rehint.renameStep": ({ step }: StepItem) => step && preview.rename(step),
    "rehint.applyPreview": () => preview.apply(),
    "rehint.discardPreview": () => preview.discard(),
    "rehint.applyWish": (wish: protocol.Wish) => showFile(wish.uri).then(() => server.apply(wish)),
    "rehint.goToLine": showFile,
    "rehint.selectName": selectAll,
    "rehint.silence": (wish: protocol.Wish) => silence(server, wish),
    "rehint.train": () => trainOnce(server, panel),
    "rehint.restart": () => server.restart(),
    "rehint.showLogs": () => {
      log.show();
    },
  };
  context.subscriptions.push(
    log,
    panel,
    createStatusBar(server),
    details,
    preview,
    candidates,
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(name, run)),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("rehint.serverPath")) await server.restart();
      else if (change.affectsConfiguration("rehint")) await server.sendSettings();
    }),
    // The branch may have changed in a repository that lies above the watched folders.
    vscode.window.onDidChangeWindowState(async ({ focused }) => {
      if (focused) await (await server.running())?.sendNotification(protocol.refresh, {});
    }),
  );
  stopServer = () => server.stop();
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await stopServer?.();
}
