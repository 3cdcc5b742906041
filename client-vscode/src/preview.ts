import * as vscode from "vscode";
import { Details } from "./details";
import { columnFor, showFile } from "./editors";
import { previewTabs, PreviewTexts, previewUri } from "./previewTexts";
import * as protocol from "./protocol";
import { Refresher } from "./refresher";
import { Server } from "./server";
import { StepsView } from "./stepsView";
import { sentence, withoutLinks } from "./text";

const SETTLE_MILLISECONDS = 100;

interface Previewed {
  wish: protocol.Wish;
  plan: protocol.PlanWithTexts;
  bringPanelBack: () => Promise<void>;
}

/** A plan or a single step in the diff editor. Each choice has the server work it out again. */
export class Preview implements vscode.Disposable {
  private current: Previewed | undefined;
  private queue = Promise.resolve();
  private readonly texts = new PreviewTexts();
  private readonly steps = new StepsView((step, isIncluded) => void this.include(step, isIncluded));
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly details: Details,
  ) {
    const refresher = new Refresher(() => this.inTurn(() => this.revise({})), SETTLE_MILLISECONDS);
    const onTabs = vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
      if (closed.length) void this.inTurn(() => (previewTabs().length ? Promise.resolve() : this.end()));
    });
    const onChange = server.onChange(refresher.schedule);
    this.subscriptions = vscode.Disposable.from(this.texts, this.steps, refresher, onTabs, onChange);
  }

  open(wish: protocol.Wish): Promise<void> {
    return this.inTurn(async () => {
      const { document } = await showFile(wish.uri);
      wish = { ...wish, uri: document.uri.toString() };
      const plan = await this.ask(wish);
      if (typeof plan === "string" || plan.steps.length === 0) {
        const reason = typeof plan === "string" ? plan : (plan.left[0] ?? "there is nothing to mend");
        void vscode.window.showWarningMessage(`rehint: nothing to preview: ${withoutLinks(reason)}`);
        return;
      }
      await vscode.window.tabGroups.close(previewTabs());
      this.current = { wish, plan, bringPanelBack: this.details.putAside() };
      this.draw(this.current);
      await vscode.commands.executeCommand("setContext", "rehint.previewing", true);
      await vscode.commands.executeCommand("rehint.steps.focus");
      const sides = [previewUri("before", wish.uri), previewUri("after", wish.uri)];
      const options = { viewColumn: columnFor(document.uri), preview: false };
      await vscode.commands.executeCommand("vscode.diff", ...sides, `Plan for ${plan.label}`, options);
    });
  }

  async rename(step: protocol.Step): Promise<void> {
    let prompt = step.alternatives.length ? `Other ideas: ${step.alternatives.join(", ")}.` : "";
    for (let name = step.name ?? undefined; ;) {
      const asked = {
        title: `Rename ${step.name ?? ""}`,
        value: name,
        prompt: withoutLinks(prompt),
        ignoreFocusOut: true,
      };
      const chosen = (name = (await vscode.window.showInputBox(asked))?.trim());
      if (!chosen) return;
      const earlier = this.current?.wish.names;
      await this.inTurn(() => this.revise({ names: { ...earlier, [step.key]: chosen } }));
      const objection = this.current?.plan.steps.find(({ key, objection }) => key === step.key && objection)?.objection;
      if (!objection) return;
      await this.inTurn(() => this.revise({ names: earlier }));
      prompt = sentence(`that name cannot be used: ${objection}`);
    }
  }

  /** Exactly what is shown, or nothing. */
  apply(): Promise<void> {
    return this.inTurn(async () => {
      if (!this.current) return;
      const isApplied = await this.server.apply({ ...this.current.wish, digest: this.current.plan.digest });
      await (isApplied ? this.end() : this.revise({}));
    });
  }

  discard(): Promise<void> {
    return this.inTurn(() => this.end());
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private include({ key }: protocol.Step, isIncluded: boolean): Promise<void> {
    return this.inTurn(() => {
      const others = (this.current?.wish.skipped ?? []).filter((skipped) => skipped !== key);
      return this.revise({ skipped: isIncluded ? others : [...others, key] });
    });
  }

  /** If it can no longer be worked out, the last result stays, and applying it says why not. */
  private async revise(choices: Partial<protocol.Wish>): Promise<void> {
    if (!this.current) return;
    const wish = { ...this.current.wish, ...choices };
    const plan = await this.ask(wish);
    const isChoice = Object.keys(choices).length > 0;
    const isNews = typeof plan !== "string" && JSON.stringify(plan) !== JSON.stringify(this.current.plan);
    if (typeof plan !== "string") Object.assign(this.current, { wish, plan });
    else if (isChoice) void vscode.window.showWarningMessage(`rehint: ${withoutLinks(plan)}`);
    if (isChoice || isNews) this.draw(this.current);
  }

  /** Or why there is none. */
  private async ask(wish: protocol.Wish): Promise<protocol.PlanWithTexts | string> {
    const plan = await this.server.ask(protocol.plan, wish);
    if (!plan) return "the server is not running";
    return plan.refusal === null ? plan : plan.refusal;
  }

  private draw({ wish, plan }: Previewed): void {
    this.texts.fill(wish.uri, plan);
    this.steps.fill(plan);
  }

  private async end(): Promise<void> {
    const ended = this.current;
    if (!ended) return;
    this.current = undefined;
    const tabs = previewTabs();
    await vscode.commands.executeCommand("setContext", "rehint.previewing", false);
    if (tabs.length === 0) return; // the user closed it, and has moved on
    await vscode.window.tabGroups.close(tabs);
    await showFile(ended.wish.uri);
    await ended.bringPanelBack();
  }

  /** Choices take effect in the order in which they were made, and before the plan is applied. */
  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => undefined);
    return done;
  }
}
