// Talks to cardgen's server: requests, uploads, and the news that files have changed.

/** @import { Diagnostic, Query } from "./types.js" */

/** A request that failed, with a message for the user. */
export class RequestError extends Error {
  /** @param {string} message @param {number} status @param {Diagnostic[]} [diagnostics] */
  constructor(message, status, diagnostics) {
    super(message);
    this.isStale = status === 409;
    this.diagnostics = diagnostics;
  }
}

// The address that cardgen opens has the secret. Other tabs of this port find it in storage.
/** @param {string} address */
function takeSecret(address) {
  const secret = new URLSearchParams(new URL(address).hash.slice(1)).get("secret");
  if (!secret) return;
  localStorage.setItem("secret", secret);
  history.replaceState(null, "", location.pathname + location.search);
}
takeSecret(location.href);
// By the time of this event, the router has rewritten the address.
addEventListener("hashchange", ({ newURL }) => takeSecret(newURL));

/** @param {string} path @param {Query} [query] */
export function urlOf(path, query = {}) {
  const filled = Object.entries(query).filter(([, value]) => value || value === 0);
  return `${path}?${new URLSearchParams(filled.map(([key, value]) => [key, String(value)]))}`;
}

/** @param {string} url @param {RequestInit} [options] */
export async function request(url, options) {
  const response = await fetch(url, options).catch((error) => {
    if (options?.signal?.aborted) throw error;
    throw new RequestError("cardgen has stopped. Start it again in the terminal.", 0);
  });
  if (response.ok) return response;
  const { error, diagnostics } = await response.json().catch(() => ({
    error: "cardgen met a fault of its own. The terminal has the details.",
  }));
  throw new RequestError(error, response.status, diagnostics);
}

/** @param {string} path @param {Query} [query] */
export async function getJson(path, query) {
  return (await request(urlOf(path, query))).json();
}

/** @param {string} path @param {Query} query
 * @param {object} [body] A file, or data to send as JSON. @param {RequestInit} [options] */
export async function post(path, query, body = {}, options = {}) {
  const response = await request(urlOf(path, query), {
    ...options,
    method: "POST",
    headers: { "X-Cardgen-Secret": localStorage.getItem("secret") ?? "" },
    body: body instanceof Blob ? body : JSON.stringify(body),
  });
  return response.json();
}

/** Uploads files, and returns the name of their batch.
 * @param {[string, Blob][]} files Each with its name in the batch.
 * @param {string} [batch] An earlier batch to add them to. */
export async function upload(files, batch = crypto.randomUUID()) {
  for (const [name, file] of files) {
    await checkReadable(name, file);
    await post("/edit/upload", { batch, name }, file);
  }
  return batch;
}

/** Refuses a file that cannot be read, since sending it would fail just as a lost connection does.
 * @param {string} name @param {Blob} file */
async function checkReadable(name, file) {
  const reader = file.stream().getReader();
  try {
    await reader.read();
    await reader.cancel();
  } catch {
    const remedy = "It may have been moved, or be open in another program. Choose it again.";
    throw new RequestError(`${name.split("/").at(-1)} cannot be read. ${remedy}`, 0);
  }
}

/** Returns the message to show for a failed request. Any other error is thrown again.
 * @param {unknown} error */
export function errorMessage(error) {
  if (!(error instanceof RequestError)) throw error;
  return { text: error.message, diagnostics: error.diagnostics, isError: true };
}

/** Listens for changes to files. A browser allows few connections to one server, so one tab
 * listens for all, and another takes over when it closes.
 * @param {(stamp?: string) => void} onChange @param {(isLost: boolean) => void} onConnection */
export function watchFiles(onChange, onConnection) {
  const tabs = new BroadcastChannel("changes");
  let wasLost = false;
  /** @param {string} stamp Blank if the connection is lost. */
  const notify = (stamp) => {
    onConnection(!stamp);
    // After a break, the page may have missed more than a change.
    if (stamp) onChange(wasLost ? undefined : stamp);
    wasLost = !stamp;
  };
  tabs.onmessage = ({ data }) => notify(data);
  navigator.locks.request("changes", () => {
    const events = new EventSource("/changes");
    for (const kind of ["message", "error"]) {
      events.addEventListener(kind, ({ data = "" }) => {
        tabs.postMessage(data);
        notify(data);
      });
    }
    return new Promise(() => {});
  });
  // A browser may put the listening tab to sleep.
  addEventListener("focus", () => onChange());
}
