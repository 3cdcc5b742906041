import * as vscode from "vscode";

/** A row of a tree view, as a plain value. */
export type Look = Pick<vscode.TreeItem, keyof vscode.TreeItem>;

export function treeItem(look: Look): vscode.TreeItem {
  return Object.assign(new vscode.TreeItem(""), look);
}
