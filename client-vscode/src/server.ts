import * as vscode from "vscode";
import {
  DidChangeConfigurationNotification,
  LanguageClient,
  Middleware,
  RequestType,
  State,
} from "vscode-languageclient/node";
import * as protocol from "./protocol";
import { serverCommand } from "./serverCommand";
import { withoutLinks } from "./text";

export type ServerState = "starting" | "running" | "stopped";

function settings(): object {
  const chosen = vscode.workspace.getConfiguration("rehint");
  const [onlyNew, codeLens] = [chosen.get<boolean>("onlyNew"), chosen.get<boolean>("codeLens")];
  return { onlyNew, codeLens, announceChanges: true, extensionCommands: true };
}

/** Owns the language server's process. The client library starts it again after a crash. */
export class Server {
  state: ServerState = "stopped";
  private client: LanguageClient | undefined;
  private queue = Promise.resolve();
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly progressed = new vscode.EventEmitter<string>();
  /** Fires when the state or any result may have changed. */
  readonly onChange = this.changed.event;
  readonly onProgress = this.progressed.event;

  constructor(
    private readonly extensionPath: string,
    private readonly log: vscode.LogOutputChannel,
    private readonly middleware: Middleware,
  ) {}

  /** The client, once any start that is under way has ended. */
  async running(): Promise<LanguageClient | undefined> {
    await this.queue;
    return this.client?.isRunning() ? this.client : undefined;
  }

  /** Undefined if the server is not running, or ends before it answers. */
  async ask<Question, Answer>(
    type: RequestType<Question, Answer, void>,
    question: Question,
  ): Promise<Answer | undefined> {
    try {
      return await (await this.running())?.sendRequest<Answer>(type.method, question);
    } catch (error) {
      this.log.warn(`${type.method} failed: ${String(error)}`);
      return undefined;
    }
  }

  /** Whether the edit was made. If not, the server has told the user why. */
  async apply(wish: protocol.Wish): Promise<boolean> {
    return (await this.running()) !== undefined && vscode.commands.executeCommand<boolean>("rehint.apply", wish);
  }

  /** Restarts are queued, so that two of them never leave two servers. */
  restart(): Promise<void> {
    this.queue = this.queue.then(() => this.stopClient()).then(() => this.startClient());
    return this.queue;
  }

  async sendSettings(): Promise<void> {
    await (await this.running())?.sendNotification(DidChangeConfigurationNotification.type, { settings: settings() });
  }

  stop(): Promise<void> {
    this.queue = this.queue.then(() => this.stopClient());
    return this.queue;
  }

  private async startClient(): Promise<void> {
    try {
      this.client = this.createClient(serverCommand(this.extensionPath));
      await this.client.start();
    } catch (error) {
      this.setState("stopped");
      void this.reportFailure(error instanceof Error ? error.message : String(error));
    }
  }

  private async stopClient(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error: unknown) => {
      this.log.warn(`The server did not stop cleanly: ${String(error)}`);
    });
  }

  private createClient(command: string): LanguageClient {
    this.log.info(`Starting ${command}`);
    const client = new LanguageClient(
      "rehint",
      "rehint",
      { command, args: ["serve"], options: { cwd: this.extensionPath } },
      {
        documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "java" })),
        initializationOptions: settings,
        outputChannel: this.log,
        middleware: this.middleware,
      },
    );
    client.onDidChangeState(({ newState }) => {
      this.setState(newState === State.Running ? "running" : newState === State.Starting ? "starting" : "stopped");
    });
    client.onNotification(protocol.changed, () => {
      this.changed.fire();
    });
    client.onNotification(protocol.progress, ({ message }) => {
      this.progressed.fire(message);
    });
    return client;
  }

  private setState(state: ServerState): void {
    this.state = state;
    this.changed.fire();
  }

  private async reportFailure(message: string): Promise<void> {
    this.log.error(message);
    const choice = await vscode.window.showErrorMessage(
      `rehint: ${withoutLinks(message)}`,
      "Open Settings",
      "Show Logs",
    );
    if (choice === "Show Logs") this.log.show();
    if (choice === "Open Settings") {
      await vscode.commands.executeCommand("workbench.action.openSettings", "rehint.serverPath");
    }
  }
}
