// Requests to cardgen's server.

/** @import { Finding, Query } from "./types.js" */

export class Refusal extends Error {
  /** @param {string} message @param {number} status @param {Finding[]} [findings] */
  constructor(message, status, findings) {
    super(message);
    this.isOutdated = status === 409;
    this.findings = findings;
  }
}

// The address that cardgen opens has the secret. Other tabs of this port find it in storage.
function takeSecret() {
  const secret = new URLSearchParams(location.hash.slice(1)).get("secret");
  if (!secret) return;
  localStorage.setItem("secret", secret);
  history.replaceState(null, "", location.pathname + location.search);
}
takeSecret();
addEventListener("hashchange", takeSecret);

/** @param {string} path @param {Query} [query] */
export function urlOf(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value || value === 0);
  return `${path}?${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}`;
}

/** @param {string} url @param {RequestInit} [options] */
export async function request(url, options) {
  const response = await fetch(url, options).catch((error) => {
    if (options?.signal?.aborted) throw error;
    throw new Refusal("cardgen has stopped. Start it again in the terminal.", 0);
  });
  if (response.ok) return response;
  const { error, findings } = await response.json().catch(() => ({
    error: "cardgen met a fault of its own. The terminal has the details.",
  }));
  throw new Refusal(error, response.status, findings);
}

/** @param {string} path @param {Query} [query] */
export async function getJson(path, query) {
  return (await request(urlOf(path, query))).json();
}

/** @param {string} path @param {Query} query @param {object} [body] A file, or what is sent as JSON. */
export async function post(path, query, body = {}) {
  const response = await request(urlOf(path, query), {
    method: "POST",
    headers: { "X-Cardgen-Secret": localStorage.getItem("secret") ?? "" },
    body: body instanceof Blob ? body : JSON.stringify(body),
  });
  return response.json();
}

/** Gives the name of the batch. @param {[string, File][]} files Each after its name there. */
export async function upload(files) {
  const batch = crypto.randomUUID();
  for (const [name, file] of files) await post("/edit/upload", { batch, name }, file);
  return batch;
}

/** @param {unknown} error */
export function asMessage(error) {
  if (!(error instanceof Refusal)) throw error;
  return { text: error.message, findings: error.findings, isRefusal: true };
}
