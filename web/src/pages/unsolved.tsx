import { EyeOff, Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import { threadHref, useView } from "../address";
import { counted, people } from "../format";
import { Tabs, useChosen } from "../parts/controls";
import { Filters } from "../parts/filters";
import { List } from "../parts/list";
import { Empty, Page } from "../parts/states";
import { FixText, ThreadItem } from "../parts/threads";
import type { Fix, ThreadRow } from "../rows";
import { useChange } from "../workspace";

const VIEWS = { open: "Open", unmarked: "Solved but not marked", dismissed: "Dismissed" };
const NOTHING = {
  open: "No question is waiting",
  unmarked: "Every solved thread is marked",
  dismissed: "Nothing has been dismissed",
};

export interface Question extends ThreadRow {
  people: number;
  waiting_days?: number | null;
  fix?: Fix | null;
  similar?: (ThreadRow & { fix: Fix | null })[];
}

export function questionFacts({ people: count, waiting_days: days }: Question): (string | false)[] {
  return [count > 1 && people(count), typeof days === "number" && days > 0 && `waiting ${counted(days, "day")}`];
}

function QuestionItem({ question, isDismissed }: { question: Question; isDismissed: boolean }): VNode {
  const change = useChange();
  const id = [question.ref];
  const toggle = (): void =>
    change(
      "unsolved/dismiss",
      { id, undo: isDismissed },
      { done: isDismissed ? "Restored" : "Dismissed", undo: ["unsolved/dismiss", { id, undo: !isDismissed }] },
    );
  const action = (
    <button class="button quiet" onClick={toggle}>
      {isDismissed ? <Undo2 /> : <EyeOff />}
      {isDismissed ? "Restore" : "Dismiss"}
    </button>
  );
  return (
    <ThreadItem thread={question} facts={questionFacts(question)} actions={action}>
      {question.fix && <FixText>{question.fix.text}</FixText>}
      {Boolean(question.similar?.length) && (
        <ul class="suggestions" aria-label="Suggested answers">
          {question.similar?.map((similar) => (
            <li key={similar.ref}>
              <span class="muted">May be answered in </span>
              <a href={threadHref(similar.ref)}>{similar.title}</a>
              {similar.fix && <FixText>{similar.fix.text}</FixText>}
            </li>
          ))}
        </ul>
      )}
    </ThreadItem>
  );
}

export function UnsolvedPage(): VNode {
  const { filters } = useView();
  const view = useChosen("view", VIEWS);
  return (
    <Page title="Unsolved" lead="Questions without a working answer, by danger, people affected and time waited.">
      <Tabs name="view" options={VIEWS} />
      <Filters anyTime="Recent (90 days)" />
      <List<Question>
        key={view}
        title={VIEWS[view]}
        verb="unsolved"
        args={{ ...filters, similar: 2, unmarked: view === "unmarked", dismissed: view === "dismissed" }}
        pageRows={10}
        empty={<Empty title={NOTHING[view]}>Choose a longer period to look further back.</Empty>}
        row={(question) => <QuestionItem key={question.ref} question={question} isDismissed={view === "dismissed"} />}
      />
    </Page>
  );
}
