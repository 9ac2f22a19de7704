import type { VNode } from "preact";
import { useView } from "../address";
import { counted, percent } from "../format";
import { Select, Tabs, useChosen } from "../parts/controls";
import { Filters } from "../parts/filters";
import { List } from "../parts/list";
import { type Alert, AlertItem, problemItem, PROBLEMS_HEAD } from "../parts/problems";
import { Empty, Page } from "../parts/states";
import { useAnswer } from "../workspace";

const VIEWS = {
  all: "All",
  grave: "Fire or injury",
  watching: "Watching",
  fixed: "Fixed",
  muted: "Muted or dismissed",
  alerts: "Past alerts",
};
const ARGS = {
  all: {},
  grave: { grave: true },
  watching: { status: "watching" },
  fixed: { status: "fixed" },
  muted: { muted: true },
};
const ORDERS = { score: "Most urgent", people: "Most people", growth: "Fastest growing", last: "Last reported" };

interface Summary {
  reports: number;
  problems: number;
  ungrouped_share: number;
}

export function ProblemsPage(): VNode {
  const { query, filters, set } = useView();
  const view = useChosen("view", VIEWS);
  const sort = useChosen("order", ORDERS);
  const summary = useAnswer<Summary>("problems/summary", filters).answer?.rows[0];
  const lead = summary
    ? `${counted(summary.reports, "report")} form ${counted(summary.problems, "problem")}; ${percent(summary.ungrouped_share)} are in none.`
    : "Reports of the same fault, grouped.";
  return (
    <Page title="Problems" lead={lead}>
      <Tabs name="view" options={VIEWS} />
      <Filters>
        {view !== "alerts" && (
          <input
            type="search"
            aria-label="Find by name"
            placeholder="Find by name"
            value={query.q ?? ""}
            onInput={(event) => set({ q: event.currentTarget.value }, true)}
          />
        )}
      </Filters>
      {view === "alerts" ? (
        <List<Alert>
          key="alerts"
          title="Every alert raised"
          verb="alerts"
          args={{ ...filters, all: true }}
          empty={<Empty title="No alert has been raised" />}
          row={(alert) => <AlertItem key={alert.id} alert={alert} />}
        />
      ) : (
        <List
          title={view === "all" ? "All problems" : VIEWS[view]}
          verb="problems"
          args={{ ...filters, ...ARGS[view], sort, matching: query.q?.trim() }}
          actions={<Select label="Order" options={ORDERS} value={sort} onChoose={(order) => set({ order })} />}
          head={PROBLEMS_HEAD}
          empty={<Empty title="No problem matches">Try another tab, or fewer filters.</Empty>}
          row={problemItem}
        />
      )}
    </Page>
  );
}
