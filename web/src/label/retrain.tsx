import { RefreshCw } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { follow, type Job, post } from "../api";
import { capital, messageOf } from "../format";
import { Card } from "../parts/states";
import { toast } from "../parts/toasts";
import { useBackgroundJob, useWorkspace } from "../workspace";

interface Training {
  installed?: boolean;
  metric?: string | null;
  before?: number | null;
  after?: number | null;
}

function Result({ job }: { job: Job<Training> }): VNode {
  const { installed, metric, before, after } = job.rows.find((row) => row.installed !== undefined) ?? {};
  const isCompared = typeof before === "number" && typeof after === "number";
  const isBetter = isCompared && after > before;
  const verdict = job.error
    ? "Not trained"
    : !installed
      ? "No better: the shipped model stays"
      : isBetter
        ? "Better: now in use"
        : "Now in use";
  return (
    <li class="result">
      <strong>{capital(job.name.replace("train ", ""))} model</strong>
      <span class="chip" data-tone={job.error ? "problem" : installed ? "good" : "none"}>
        {verdict}
      </span>
      {isCompared && (
        <span>
          {capital(metric ?? "score")}: {before.toFixed(3)} as shipped, {after.toFixed(3)} with your labels
        </span>
      )}
      {job.error && <small>{capital(job.error)}</small>}
    </li>
  );
}

export function Retrain({ models }: { models: string[] }): VNode {
  const { refresh } = useWorkspace();
  const run = useBackgroundJob();
  const [results, setResults] = useState<Job<Training>[]>([]);
  const [isTraining, setIsTraining] = useState(false);
  async function retrain(): Promise<void> {
    setIsTraining(true);
    setResults([]);
    try {
      const started: Job<Training>[] = [];
      for (const model of models) started.push(await post(`train/${model}`));
      // Queued now, so that it runs even if this page is closed.
      run("analyze");
      setResults(await Promise.all(started.map((job) => follow(job))));
    } catch (error) {
      toast({ text: messageOf(error), isError: true });
    }
    setIsTraining(false);
    refresh();
  }
  return (
    <Card title="Retrain">
      <div class="card-body stack" aria-live="polite">
        <small>
          Each model is tested on labels that it has not seen, and is used only if it beats the shipped one. A few dozen
          labels are a start.
        </small>
        <button class="button primary" disabled={isTraining} onClick={() => void retrain()}>
          <RefreshCw />
          {isTraining ? "Training…" : "Retrain now"}
        </button>
        {results.length > 0 && (
          <ul class="stack">
            {results.map((job) => (
              <Result key={job.id} job={job} />
            ))}
          </ul>
        )}
      </div>
    </Card>
  );
}
