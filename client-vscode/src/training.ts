import * as vscode from "vscode";
import { trainingPage } from "./trainingPage";
import { Panel } from "./panel";
import * as protocol from "./protocol";
import { Server } from "./server";
import { withoutLinks } from "./text";

const MILLISECONDS_BETWEEN_REPORTS = 1500;

let isTraining = false;

/** A second click, while the first is under way, does nothing. */
export async function trainOnce(server: Server, panel: Panel): Promise<void> {
  if (isTraining) return;
  isTraining = true;
  try {
    await train(server, panel);
  } finally {
    isTraining = false;
  }
}

async function train(server: Server, panel: Panel): Promise<void> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  const client = await server.running();
  if (!client || folders.length === 0) {
    const remedy = client ? "open the folder of a git repository" : "run “rehint: Restart Server”";
    void vscode.window.showErrorMessage(`rehint: to train, first ${remedy}.`);
    return;
  }
  const folder = folders.length === 1 ? folders[0] : await vscode.window.showWorkspaceFolderPick();
  if (!folder) return;
  const title = `rehint: training on ${withoutLinks(folder.name)}`;
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  await vscode.window.withProgress(options, async (progress, token) => {
    let nextReport = 0;
    const reporting = server.onProgress((message) => {
      // Each report draws the notification anew, which can swallow a click on Cancel.
      if (Date.now() < nextReport) return;
      nextReport = Date.now() + MILLISECONDS_BETWEEN_REPORTS;
      progress.report({ message });
    });
    try {
      const answer = await client.sendRequest(protocol.train, { folder: folder.uri.toString() }, token);
      if (answer.error === null) panel.show("training", "rehint: training", trainingPage(answer));
      else void vscode.window.showErrorMessage(`rehint: ${withoutLinks(answer.error)}`);
    } catch (error) {
      if (!token.isCancellationRequested) throw error;
      void vscode.window.showInformationMessage("rehint: training was cancelled. The next run goes on from there.");
    } finally {
      reporting.dispose();
    }
  });
}
