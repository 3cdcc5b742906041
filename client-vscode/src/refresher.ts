import * as vscode from "vscode";

/** Runs work one at a time, after a pause. Any number of requests in the meantime become one more run. */
export class Refresher implements vscode.Disposable {
  private timer: NodeJS.Timeout | undefined;
  private isRunning = false;
  private isDue = false;

  constructor(
    private readonly work: () => Promise<void>,
    private readonly pauseMilliseconds: number,
  ) {}

  readonly schedule = (): void => {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.run(), this.pauseMilliseconds);
  };

  dispose(): void {
    clearTimeout(this.timer);
  }

  private async run(): Promise<void> {
    this.isDue = true;
    if (this.isRunning) return;
    this.isRunning = true;
    try {
      while (this.isDue) {
        this.isDue = false;
        await this.work();
      }
    } finally {
      this.isRunning = false;
    }
  }
}
