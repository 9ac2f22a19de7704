// The JSON API. A verb's path is its command with slashes: "problems/rename".

export type Args = Record<string, string | number | boolean | string[] | null | undefined>;

export interface Answer<Row> {
  rows: Row[];
  notes: string[];
  next_offset: number | null;
}

export interface Job<Row = unknown> {
  id: number;
  name: string;
  state: "waiting" | "running" | "done" | "failed" | "cancelled";
  command: string;
  step: string | null;
  done: number;
  total: number;
  rows: Row[];
  notes: string[];
  error: string | null;
}

const JOB_POLL_MS = 250;

export function address(path: string, args: Args = {}): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(args)) {
    if (value === undefined || value === null || value === "" || value === false) continue;
    for (const item of [value].flat()) query.append(name, String(item));
  }
  return query.size > 0 ? `${path}?${query}` : path;
}

export const apiAddress = (verb: string, args?: Args): string => address(`/api/v1/${verb}`, args);

async function request<Result>(url: string, options?: RequestInit): Promise<Result> {
  const response = await fetch(url, options).catch(() => {
    throw new Error("the server does not answer; is `threadsift serve` still running?");
  });
  if (response.ok) return (await response.json()) as Result;
  const { error } = (await response.json().catch(() => ({ error: response.statusText }))) as { error: string };
  throw new Error(error);
}

export const get = <Result>(url: string, signal?: AbortSignal): Promise<Result> => request(url, { signal });

export const read = <Row>(verb: string, args?: Args): Promise<Answer<Row>> => get(apiAddress(verb, args));

export const post = <Result>(verb: string, args: Args = {}, query?: Args): Promise<Result> =>
  request(apiAddress(verb, query), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(args),
  });

export const upload = (file: File, query: Args): Promise<Job> =>
  request(apiAddress("uploads", { name: file.name, ...query }), {
    method: "POST",
    headers: { "Content-Type": "application/octet-stream" },
    body: file,
  });

export const isActive = (job: Job | null | undefined): job is Job =>
  job?.state === "waiting" || job?.state === "running";

/** Waits until the job has ended. */
export async function follow<Row>(job: Job<Row>, onProgress?: (job: Job<Row>) => void): Promise<Job<Row>> {
  while (job.state === "waiting" || job.state === "running") {
    onProgress?.(job);
    await new Promise((resume) => setTimeout(resume, JOB_POLL_MS));
    job = await get(apiAddress(`jobs/${job.id}`));
  }
  return job;
}
