import type { VNode } from "preact";
import { useView } from "../address";
import { day, month, number, percent } from "../format";
import { type Figure, Figures, Sparkline, TrendChart } from "../parts/charts";
import { Filters } from "../parts/filters";
import { List } from "../parts/list";
import { type Alert, AlertItem, problemItem, PROBLEMS_HEAD } from "../parts/problems";
import { Card, Empty, One, Page } from "../parts/states";
import { ThreadItem, threadItem } from "../parts/threads";
import { useAnswer, useWorkspace } from "../workspace";
import { type Question, questionFacts } from "./unsolved";

interface Tally {
  threads: number;
  defects: number;
  dangerous: number;
  questions: number;
  solved: number;
}

interface Overview extends Tally {
  last_30_days: Tally;
  previous_30_days: Tally;
  months: (Tally & { month: string })[];
}

function Totals({ overview }: { overview: Overview }): VNode {
  const { hrefTo } = useView();
  const { months, questions, solved } = overview;
  const figure = (name: string, key: keyof Tally, colour: "accent" | "warning" | "danger", kind?: string): Figure => ({
    name,
    value: number(overview[key]),
    href: hrefTo("/threads", { kind }),
    ...(months.length > 0 && {
      note: `${number(overview.last_30_days[key])} in the last 30 days (${number(overview.previous_30_days[key])} before)`,
    }),
    ...(months.length > 2 && {
      spark: <Sparkline counts={months.slice(-18).map((row) => row[key])} colour={colour} />,
    }),
  });
  return (
    <Figures
      items={[
        figure("Threads", "threads", "accent"),
        figure("Defects", "defects", "warning", "defect"),
        figure("Dangerous", "dangerous", "danger", "safety"),
        {
          name: "Questions solved",
          value: percent(questions > 0 ? solved / questions : null),
          note: `${number(solved)} of ${number(questions)}`,
          href: hrefTo("/unsolved"),
        },
      ]}
    />
  );
}

function DefectsByMonth({ months }: Pick<Overview, "months">): VNode {
  return (
    <Card title="Defects by month">
      <TrendChart
        label="Defects by month"
        periods={months.map((row) => month(row.month))}
        series={[
          { name: "Dangerous", counts: months.map((row) => row.dangerous), colour: "danger" },
          { name: "Other defects", counts: months.map((row) => row.defects - row.dangerous), colour: "warning" },
        ]}
      />
    </Card>
  );
}

export function OverviewPage(): VNode {
  const { filters, hrefTo } = useView();
  const newest = useWorkspace().state?.newest;
  const asked = useAnswer<Overview>("overview", filters);
  const months = asked.answer?.rows[0]?.months ?? [];
  return (
    <Page
      title="Overview"
      lead={
        newest
          ? `What needs attention, as of the newest post on ${day(newest)}.`
          : "What needs attention. These threads have no dates, so there are no trends."
      }
    >
      <Filters />
      <One asked={asked}>{(overview) => <Totals overview={overview} />}</One>
      <div class="columns">
        <div class="column">
          {newest && (
            <List<Alert>
              title="Alerts"
              verb="alerts"
              args={filters}
              first={4}
              more={hrefTo("/problems", { view: "alerts" })}
              empty={<p class="card-body muted">Nothing is rising beyond chance.</p>}
              row={(alert) => <AlertItem key={alert.id} alert={alert} />}
            />
          )}
          <List
            title="Top problems"
            verb="problems"
            args={filters}
            first={8}
            more={hrefTo("/problems")}
            head={PROBLEMS_HEAD}
            empty={
              <Empty title="No problem was found">It takes a few reports of the same fault, or one of a danger.</Empty>
            }
            row={problemItem}
          />
          {months.length > 1 && <DefectsByMonth months={months} />}
        </div>
        <div class="column">
          <List
            title="Latest dangerous reports"
            verb="threads"
            args={{ ...filters, kind: "safety" }}
            first={6}
            more={hrefTo("/threads", { kind: "safety" })}
            empty={<Empty title="Nobody reports a danger" />}
            row={threadItem}
          />
          <List<Question>
            title="Open questions"
            verb="unsolved"
            args={{ ...filters, similar: 0 }}
            first={5}
            more={hrefTo("/unsolved")}
            empty={<Empty title="No question is waiting" />}
            row={(question) => <ThreadItem key={question.ref} thread={question} facts={questionFacts(question)} />}
          />
        </div>
      </div>
    </Page>
  );
}
