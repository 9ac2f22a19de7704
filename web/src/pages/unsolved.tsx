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
import { useAnswer, useChange } from "../workspace";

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

/** Each takes a search, so the list does not wait for them. */
function Suggestions({ thread, isDismissed }: { thread: string; isDismissed: boolean }): VNode | null {
  const similar = useAnswer<Question>("unsolved", { thread, similar: 2, dismissed: isDismissed }).answer?.rows[0]
    ?.similar;
  if (!similar?.length) return null;
  return (
    <ul class="suggestions" aria-label="Suggested answers">
      {similar.map(({ ref, title, fix }) => (
        <li key={ref}>
          <span class="muted">May be answered in </span>
          <a href={threadHref(ref)}>{title || "Untitled"}</a>
          {fix && <FixText>{fix.text}</FixText>}
        </li>
      ))}
    </ul>
  );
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
      {!question.fix && <Suggestions thread={question.ref} isDismissed={isDismissed} />}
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
        args={{ ...filters, similar: 0, unmarked: view === "unmarked", dismissed: view === "dismissed" }}
        exported={{ similar: null }}
        pageRows={10}
        empty={<Empty title={NOTHING[view]}>Choose a longer period to look further back.</Empty>}
        row={(question) => <QuestionItem key={question.ref} question={question} isDismissed={view === "dismissed"} />}
      />
    </Page>
  );
}
