// The page's side of `kripke serve`: the files of the opened folder, and workers.
import { withoutDeclaredEncoding } from "../document/encoding";
import type {
  Analysis,
  CheckEvent,
  CheckOptions,
  Checked,
  GraphOptions,
  Graphed,
  Listing,
  Progress,
  Result,
  Source,
  Welcome,
  WorkerMessage,
} from "./protocol";

export type FailureKind =
  | "unauthorized" // the page has no token, or that of an earlier server
  | "offline" // the server is gone
  | "missing" // there is no such file
  | "conflict" // the file has changed on disk, or a new one exists already
  | "ended" // the worker has died, or was closed
  | "refused";

/** Its message is a sentence for the user. */
export class ApiError extends Error {
  readonly kind: FailureKind;

  constructor(kind: FailureKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

export interface StoredFile {
  bytes: Uint8Array;
  /** Changes whenever the bytes do. */
  version: string;
}

export interface CheckListener {
  onProgress?: (progress: Progress) => void;
  onResult?: (result: Result) => void;
}

export interface Job<Answer> {
  done: Promise<Answer>;
  /** `done` then has what was found so far. A second call ends the worker, and `done` rejects. */
  cancel: () => void;
}

const TOKEN_KEY = "kripke-token";
const MOST_REQUEST_BYTES = 1 << 25;
const OFFLINE = "The server is gone. Start `kripke serve` again; your unsaved work is kept.";
const KINDS: Record<number, FailureKind> = {
  401: "unauthorized",
  404: "missing",
  410: "ended",
  412: "conflict",
};

async function send(token: string, method: string, url: string, init: RequestInit = {}) {
  // The server would hang up in mid-request, which looks as if it were gone.
  const bytes = typeof init.body === "string" ? new TextEncoder().encode(init.body) : init.body;
  if (bytes instanceof Uint8Array && bytes.length > MOST_REQUEST_BYTES)
    throw new ApiError("refused", "This is more than the workbench takes, which is 32 MB.");
  const headers = new Headers(init.headers);
  headers.set("Authorization", `Bearer ${token}`);
  const response = await fetch(url, { ...init, method, headers }).catch(() => {
    throw new ApiError("offline", OFFLINE);
  });
  if (!response.ok) throw new ApiError(KINDS[response.status] ?? "refused", await response.text());
  return response;
}

/** The server-sent events of a response, as their names and data. */
async function* eventsOf(response: Response): AsyncGenerator<[string, string], undefined> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let name = "";
  let partial = "";
  for (let chunk = await reader?.read(); chunk?.value !== undefined; chunk = await reader?.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = partial + (lines[0] ?? "");
    partial = lines.pop() ?? "";
    for (const line of lines) {
      if (line.startsWith("event: ")) name = line.slice("event: ".length);
      else if (line.startsWith("data: ")) yield [name, line.slice("data: ".length)];
    }
  }
}

/** The library would decode a text that names its encoding once more. */
const onWire = (source: Source) => ({ ...source, text: withoutDeclaredEncoding(source.text) });

interface Pending {
  resolve: (answer: unknown) => void;
  reject: (error: Error) => void;
  onEvent: ((event: unknown) => void) | undefined;
}

type Post = (action: "start" | "ask" | "cancel" | "end", body?: string) => Promise<unknown>;

/** A process of its own, which answers requests in order and keeps its state between them. */
export class ModelWorker {
  private readonly post: Post;
  private readonly pending = new Map<number, Pending>();
  private lastId = 0;
  private posted: Promise<unknown> = Promise.resolve();
  private failure: Error | undefined;

  constructor(post: Post) {
    this.post = post;
    this.enqueue("start");
  }

  /** Once it has ended, every request rejects with the cause. */
  get hasEnded(): boolean {
    return this.failure !== undefined;
  }

  /** Sends `{request, ...fields}`, where `request` is a name in the worker's table. */
  ask<Answer>(request: string, fields: object = {}, onEvent?: (event: unknown) => void) {
    return new Promise<Answer>((resolve, reject) => {
      if (this.failure) throw this.failure;
      const id = ++this.lastId;
      this.pending.set(id, { resolve: resolve as Pending["resolve"], reject, onEvent });
      const source = "source" in fields ? onWire(fields.source as Source) : undefined;
      this.enqueue("ask", JSON.stringify({ id, request, ...fields, source }));
    });
  }

  /** Stops the requests that have been made. They still answer, with the status `stopped`. */
  cancel(): void {
    this.enqueue("cancel");
  }

  close(): void {
    this.enqueue("end");
    this.end(new ApiError("ended", "The work was cancelled."));
  }

  /** For the client. */
  receive(message: WorkerMessage): void {
    const asked = this.pending.get(message.id);
    if ("event" in message) {
      asked?.onEvent?.(message.event);
      return;
    }
    this.pending.delete(message.id);
    if ("answer" in message) asked?.resolve(message.answer);
    else asked?.reject(new ApiError("refused", message.failure));
  }

  /** For the client. */
  end(cause: Error): void {
    this.failure ??= cause;
    for (const asked of this.pending.values()) asked.reject(this.failure);
    this.pending.clear();
  }

  // One at a time, since requests on different connections could overtake each other.
  private enqueue(...message: Parameters<Post>): void {
    if (this.failure) return;
    this.posted = this.posted
      .then(() => this.post(...message))
      .catch((error: unknown) => {
        this.enqueue("end");
        this.end(error as Error);
      });
  }
}

export class Client {
  readonly welcome: Welcome;
  /** Resolves when the server is gone. `connect` may then be tried again. */
  readonly closed: Promise<void>;

  private readonly workers = new Map<string, ModelWorker>();
  private lastWorker = 0;
  private analyst: ModelWorker | undefined;

  constructor(welcome: Welcome, events: AsyncIterable<[string, string]>) {
    this.welcome = welcome;
    this.closed = this.listen(events);
  }

  async listFiles(): Promise<Listing> {
    return (await (await this.send("GET", "files")).json()) as Listing;
  }

  async readFile(path: string): Promise<StoredFile> {
    const response = await this.send("GET", "file", { path });
    return { bytes: new Uint8Array(await response.arrayBuffer()), version: versionOf(response) };
  }

  /** Null if there is no such file. */
  async fileVersion(path: string): Promise<string | null> {
    try {
      return versionOf(await this.send("HEAD", "file", { path }));
    } catch (error) {
      if (error instanceof ApiError && error.kind === "missing") return null;
      throw error;
    }
  }

  /**
   * Replaces the file if it still has `version` or, for null, creates it if there is none.
   * Otherwise it fails with a `conflict`. Returns the new version.
   */
  async saveFile(path: string, bytes: Uint8Array, version: string | null): Promise<string> {
    const headers: HeadersInit =
      version === null ? { "If-None-Match": "*" } : { "If-Match": version };
    return versionOf(await this.send("PUT", "file", { path }, { headers, body: bytes.slice() }));
  }

  /** Diagnostics and the outline. A call stops the one before it, whose status is then `stopped`. */
  analyse(source: Source): Promise<Analysis> {
    if (!this.analyst || this.analyst.hasEnded) this.analyst = this.startWorker();
    else this.analyst.cancel();
    return this.analyst.ask("analyse", { source });
  }

  check(source: Source, options: CheckOptions = {}, listener: CheckListener = {}): Job<Checked> {
    return this.runAlone("check", { source, options }, (untyped) => {
      const event = untyped as CheckEvent;
      if ("progress" in event) listener.onProgress?.(event.progress);
      else listener.onResult?.(event.result);
    });
  }

  graph(source: Source, options: GraphOptions = {}): Job<Graphed> {
    return this.runAlone("graph", { source, options });
  }

  /** Close it when done. It also ends with the page. */
  startWorker(): ModelWorker {
    const worker = String(++this.lastWorker);
    const started = new ModelWorker((action, body) =>
      this.send("POST", action, { page: this.welcome.page, worker }, { body: body ?? null }),
    );
    this.workers.set(worker, started);
    return started;
  }

  private runAlone<Answer>(
    request: string,
    fields: object,
    onEvent?: (event: unknown) => void,
  ): Job<Answer> {
    const worker = this.startWorker();
    let isCancelled = false;
    return {
      done: worker.ask<Answer>(request, fields, onEvent).finally(() => {
        worker.close();
      }),
      cancel: () => {
        if (isCancelled) worker.close();
        else worker.cancel();
        isCancelled = true;
      },
    };
  }

  private send(method: string, call: string, query: Record<string, string> = {}, init = {}) {
    const url = `/api/${call}?${new URLSearchParams(query).toString()}`;
    return send(this.welcome.token, method, url, init);
  }

  private async listen(events: AsyncIterable<[string, string]>): Promise<void> {
    try {
      for await (const [name, data] of events) {
        const message = JSON.parse(data) as WorkerMessage | { ended: string };
        const worker = this.workers.get(name);
        if ("ended" in message) {
          worker?.end(new ApiError("ended", message.ended));
          this.workers.delete(name);
        } else {
          worker?.receive(message);
        }
      }
    } catch {
      // A broken stream means the same as one that ends.
    }
    for (const worker of this.workers.values()) worker.end(new ApiError("offline", OFFLINE));
  }
}

function versionOf(response: Response): string {
  return response.headers.get("ETag") ?? "";
}

/** Takes the secret out of the address at once, and keeps the token for reloads and other tabs. */
export async function connect(): Promise<Client> {
  const given = /^#token=(\w+)$/.exec(location.hash)?.[1];
  if (given) history.replaceState(null, "", location.pathname + location.search);
  const open = (secret: string | null) => send(secret ?? "", "GET", "/api/events");
  const openAsBefore = () => open(localStorage.getItem(TOKEN_KEY));
  // An address from the browser's history has a ticket that is used up.
  const events = eventsOf(await (given ? open(given).catch(openAsBefore) : openAsBefore()));
  const first = await events.next();
  if (!first.value) throw new ApiError("offline", OFFLINE);
  const welcome = JSON.parse(first.value[1]) as Welcome;
  localStorage.setItem(TOKEN_KEY, welcome.token);
  return new Client(welcome, events);
}
