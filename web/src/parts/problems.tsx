// How problems and alerts look in a list.
import { RotateCcw, Siren, TrendingDown, TrendingUp } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useView } from "../address";
import { counted, day, number, people, percent } from "../format";
import { isGoodPart, type Kind } from "../rows";
import { Sparkline } from "./charts";
import { PickDialog } from "./dialog";
import { Facts, KindChip } from "./threads";

export const STATUSES = { new: "New", watching: "Watching", fixed: "Fixed", "not-a-defect": "Not a defect" };

export interface Series {
  start: string;
  step_days: number;
  counts: number[];
}

export interface Problem {
  id: string;
  name: string;
  status: keyof typeof STATUSES;
  muted: boolean;
  returned: number;
  kind: Kind;
  dangerous: boolean;
  hazard: string | null;
  grave: number;
  people: number;
  thread_count: number;
  first: string | null;
  last: string | null;
  trend: "new" | "rising" | "steady" | "falling" | "quiet" | null;
  growth: number | null;
  recent: number;
  solved: number;
  products: { name: string; people: number }[];
  series: Series | null;
}

export interface Alert {
  id: string;
  date: string;
  type: "rise" | "worse" | "returned" | "watch";
  problem: string | null;
  name: string;
  product: string | null;
  dangerous: boolean;
  hazard: string | null;
  observed: number;
  expected: number;
  days: number;
}

export function TrendChip({ trend }: Pick<Problem, "trend">): VNode | null {
  if (trend === "falling")
    return (
      <span class="chip">
        <TrendingDown />
        Falling
      </span>
    );
  if (trend !== "rising" && trend !== "new") return null;
  return (
    <span class="chip" data-tone="problem">
      <TrendingUp />
      {trend === "new" ? "Newly seen" : "Rising"}
    </span>
  );
}

export function ProblemChips({ problem }: { problem: Problem }): VNode {
  const { kind, hazard, trend, returned, status, muted } = problem;
  return (
    <>
      {kind !== "performance" && <KindChip kind={kind} hazard={hazard} />}
      <TrendChip trend={trend} />
      {returned > 0 && (
        <span class="chip" data-tone="bad">
          <RotateCcw />
          Back after the fix
        </span>
      )}
      {status !== "new" && returned === 0 && (
        <span class="chip" data-tone={status}>
          {STATUSES[status]}
        </span>
      )}
      {muted && <span class="chip">Muted</span>}
    </>
  );
}

export const PROBLEMS_HEAD = (
  <div class="rows-head" aria-hidden="true">
    <span class="grow">Problem</span>
    <span class="cell wide roomy">Last report</span>
    <span class="cell wide">Trend</span>
    <span class="cell">People</span>
    <span class="cell optional">Solved</span>
  </div>
);

function ProblemItem({ problem }: { problem: Problem }): VNode {
  const products = problem.products
    .filter((product) => isGoodPart(product.people, problem.people))
    .slice(0, 2)
    .map((product) => product.name);
  return (
    <li class="row">
      <div class="grow">
        <a class="row-title" href={useView().hrefTo("/problem", { id: problem.id })}>
          {problem.name}
        </a>
        <div class="row-facts">
          <ProblemChips problem={problem} />
          {products.join(", ")}
        </div>
      </div>
      <span class="cell wide roomy muted">{problem.last && day(problem.last)}</span>
      <span class="cell wide">
        {problem.series && (
          <Sparkline counts={problem.series.counts} colour={problem.dangerous ? "danger" : "accent"} />
        )}
      </span>
      <strong class="cell">
        {number(problem.people)}
        <span class="unseen"> people</span>
      </strong>
      <span class="cell optional muted">
        {percent(problem.solved)}
        <span class="unseen"> solved</span>
      </span>
    </li>
  );
}

export const problemItem = (problem: Problem): VNode => <ProblemItem key={problem.id} problem={problem} />;

export function alertText({ type, observed, expected, days }: Alert): string {
  if (type === "watch") return `${counted(observed, "new thread")} on your watch list`;
  if (type === "returned") return `${people(observed)} since it was marked fixed`;
  return `${people(observed)} in ${counted(days, "day")}, ${expected < 0.1 ? "under 0.1" : expected.toFixed(1)} expected`;
}

export function AlertItem({ alert }: { alert: Alert }): VNode {
  const { hrefTo } = useView();
  return (
    <li class="row">
      <span class="badge" data-tone={alert.dangerous ? "safety" : "problem"}>
        <Siren />
      </span>
      <div class="grow">
        <a
          class="row-title"
          href={alert.problem ? hrefTo("/problem", { id: alert.problem }) : hrefTo("/search", { q: alert.name })}
        >
          {alert.name}
          {alert.product && `: ${alert.product}`}
        </a>
        <div class="row-facts">
          {alert.dangerous && <KindChip kind="safety" hazard={alert.hazard} />}
          <Facts>{[alertText(alert), day(alert.date)]}</Facts>
        </div>
      </div>
    </li>
  );
}

interface PickProps {
  title: string;
  help: string;
  action: string;
  except: string | null;
  onPick: (problem: Problem) => void;
  onClose: () => void;
  children?: ComponentChildren;
}

export function PickProblem(props: PickProps): VNode {
  return <PickDialog<Problem> {...props} verb="problems" detail={(problem) => people(problem.people)} />;
}
