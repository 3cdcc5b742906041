import * as vscode from "vscode";
import { Middleware } from "vscode-languageclient";
import { Advice } from "./advice";
import { CandidatesView } from "./candidatesView";
import { Panel } from "./panel";
import * as protocol from "./protocol";
import { Server } from "./server";
import { askingForReason, silence } from "./silence";
import { createStatusBar } from "./statusBar";
import { train } from "./training";

let stopServer: (() => Promise<void>) | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const log = vscode.window.createOutputChannel("rehint", { log: true });
  const middleware: Middleware = {
    // The server answers these two with a plain message, for editors that have no panel.
    executeCommand(command, commandArguments, next) {
      const [uri, name, index] = commandArguments as [string, string, number];
      if (command === "rehint.showDetails") return advice.showDetails(uri, name);
      if (command === "rehint.showProposal") return advice.showProposal(uri, name, index);
      return next(command, commandArguments) as Thenable<unknown>;
    },
    async provideCodeActions(document, range, actionContext, token, next) {
      const actions = await next(document, range, actionContext, token);
      return actions?.map((action) => askingForReason(action, document));
    },
  };
  const server = new Server(context.extensionPath, log, middleware);
  const panel = new Panel(context.extensionUri);
  const advice: Advice = new Advice(server, panel);
  const commands: Record<string, (...commandArguments: never[]) => unknown> = {
    "rehint.explain": () => advice.showDetailsAtCursor(),
    "rehint.explainCandidate": ({ uri, name }: protocol.Candidate) => advice.showDetails(uri, name),
    "rehint.applyProposal": advice.applyProposal.bind(advice),
    "rehint.goToLine": advice.goToLine.bind(advice),
    "rehint.silence": silence,
    "rehint.train": () => train(server, panel),
    "rehint.restart": () => server.restart(),
    "rehint.showLogs": () => {
      log.show();
    },
  };
  context.subscriptions.push(
    log,
    panel,
    createStatusBar(server),
    new CandidatesView(server),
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
