// What rehint adds to the Language Server Protocol. docs/editors.md describes it.
import { NotificationType, Range, RequestType } from "vscode-languageclient";

export interface Smell {
  text: string;
  line: number;
}

/** A class or a method in the workspace's list. */
export interface Hint {
  uri: string;
  /** Identifies it in its file. */
  name: string;
  label: string;
  line: number;
  percent: string;
  message: string;
  paused: string | null;
  smellsLeft: number;
  smells: Smell[];
}

/** Its `smells` are those that none of its `methods` has. */
export interface Candidate extends Hint {
  methods: Hint[];
}

export interface HiddenHint extends Hint {
  cause: "postponed" | "silenced" | "baseline";
}

export interface Overview {
  candidates: Candidate[];
  /** Classes that are listed only for their methods. */
  others: Candidate[];
  hidden: HiddenHint[];
  error: string | null;
}

export interface Status {
  hints: { name: string; line: number; endLine: number }[];
  hidden: number;
  paused: string | null;
  error: string | null;
}

/** What to do to an open file. The command `rehint.apply` takes one. */
export interface Wish {
  kind: "plan" | "proposal" | "selection" | "silence" | "unsilence";
  uri: string;
  name?: string;
  /** Of a proposal. */
  key?: string;
  /** Of the only text that it may be applied to. */
  digest?: string;
  /** The keys of steps to leave out. */
  skipped?: string[];
  /** By the keys of their steps. */
  names?: Record<string, string>;
  /** For silencing. */
  reason?: string;
}

export interface Step {
  key: string;
  text: string;
  name: string | null;
  alternatives: string[];
  included: boolean;
  objection: string | null;
}

export interface Refusal {
  refusal: string;
}

export interface Plan {
  refusal: null;
  label: string;
  digest: string;
  steps: Step[];
  outcomes: string[];
  left: string[];
}

export interface PlanWithTexts extends Plan {
  before: string;
  after: string;
  newFiles: { uri: string; text: string }[];
}

export interface Proposal {
  /** The same for as long as its code is. */
  key: string;
  title: string;
  benefit: string;
  cost: string;
  precedent: string | null;
  ranges: Range[];
  canApply: boolean;
  /** For editors that have no diff view. Only an Extract Method has one. */
  preview: Record<"above" | "before" | "call" | "below" | "method", string[]> | null;
}

export interface Details {
  uri: string;
  version: number | null;
  name: string;
  label: string;
  line: number;
  /** The verdict and the chance. */
  headline: string;
  verdict: string;
  chance: string;
  paused: string | null;
  smells: Smell[];
  score: string;
  terms: { text: string; factor: number; line: number | null }[];
  plan: Plan | Refusal;
  proposals: Proposal[];
}

export interface Training {
  error: null;
  sections: { title: string; paragraphs: string[]; table: string[][]; notes: string[]; folded: boolean }[];
  outcome: string;
}

export const candidates = new RequestType<{ onlyBranch: boolean }, Overview, void>("rehint/candidates");
export const status = new RequestType<{ uri: string }, Status, void>("rehint/status");
export const plan = new RequestType<Wish, PlanWithTexts | Refusal, void>("rehint/plan");
export const details = new RequestType<{ uri: string; name: string; precedents: boolean }, Details | null, void>(
  "rehint/details",
);
export const train = new RequestType<{ folder: string }, Training | { error: string }, void>("rehint/train");
export const refresh = new NotificationType<object>("rehint/refresh");
export const changed = new NotificationType<object>("rehint/changed");
export const progress = new NotificationType<{ message: string }>("rehint/progress");
