// What rehint adds to the Language Server Protocol. docs/editors.md describes it.
import { NotificationType, Range, RequestType } from "vscode-languageclient";

export interface Candidate {
  uri: string;
  name: string;
  line: number;
  percent: string;
  message: string;
}

export interface Proposal {
  title: string;
  benefit: string;
  cost: string;
  precedent: string | null;
  ranges: Range[];
  /** Only an Extract Method has one. */
  preview: Record<"above" | "before" | "call" | "below" | "method", string[]> | null;
}

export interface Details {
  uri: string;
  version: number | null;
  name: string;
  headline: string;
  score: string;
  terms: { text: string; factor: number; line: number | null }[];
  proposals: Proposal[];
}

export interface Training {
  error: null;
  sections: { title: string; paragraphs: string[]; table: string[][]; notes: string[]; folded: boolean }[];
  outcome: string;
}

export const candidates = new RequestType<object, { candidates: Candidate[]; error: string | null }, void>(
  "rehint/candidates",
);
export const details = new RequestType<{ uri: string; name: string; precedents: boolean }, Details | null, void>(
  "rehint/details",
);
export const train = new RequestType<{ folder: string }, Training | { error: string }, void>("rehint/train");
export const refresh = new NotificationType<object>("rehint/refresh");
export const changed = new NotificationType<object>("rehint/changed");
export const progress = new NotificationType<{ message: string }>("rehint/progress");
