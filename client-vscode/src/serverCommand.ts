import { existsSync } from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";

const EXECUTABLE = process.platform === "win32" ? "rehint.exe" : "rehint";

/** The program to start. Throws an error that says what to do if there is none. */
export function serverCommand(extensionPath: string): string {
  // An untrusted folder could name any program in its settings, or put one on PATH.
  const chosen = vscode.workspace.isTrusted && vscode.workspace.getConfiguration("rehint").get<string>("serverPath");
  if (chosen) {
    const found = path.basename(chosen) === chosen ? onPath(chosen) : inWorkspace(chosen);
    if (found && existsSync(found)) return found;
    throw new Error(`The server ${chosen} was not found. Correct the setting rehint.serverPath, or clear it.`);
  }
  const bundled = path.join(extensionPath, "server", EXECUTABLE);
  if (existsSync(bundled)) return bundled;
  const installed = vscode.workspace.isTrusted ? onPath(EXECUTABLE) : undefined;
  if (installed) return installed;
  throw new Error(
    "This build of the extension has no server. Install the VSIX for your platform, or " +
      "install rehint with pip, set rehint.serverPath to its command and trust this workspace.",
  );
}

function onPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return folders.flatMap((folder) => [path.join(folder, name), path.join(folder, `${name}.exe`)]).find(existsSync);
}

function inWorkspace(given: string): string {
  return path.resolve(vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? "", given);
}
