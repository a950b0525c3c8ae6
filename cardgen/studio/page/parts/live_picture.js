// The <live-picture src subject> element. It loads once it is in view, or at once if it is `urgent`.
// Of those in view, the ones that are `first` load before the others.
// The old image stays while a new one loads, but only if the subject is the same.

import { request } from "../core/api.js";
import { trackLoading } from "../core/fetch_cache.js";

const MAX_CONCURRENT_LOADS = 2;
/** @type {Set<LivePicture>} */
const inView = new Set();
/** Those that are loading, apart from the urgent ones. @type {Set<LivePicture>} */
const loading = new Set();
let isPaused = false;

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    inView[isIntersecting ? "add" : "delete"](/** @type {LivePicture} */ (target));
  }
  loadNext();
});

function loadNext() {
  const firsts = [...inView].filter((picture) => picture.hasAttribute("first"));
  for (const picture of [...firsts, ...inView]) {
    if (isPaused || loading.size >= MAX_CONCURRENT_LOADS) return;
    if (!picture.needsLoading || loading.has(picture)) continue;
    loading.add(picture);
    picture.load().finally(() => {
      loading.delete(picture);
      loadNext();
    });
  }
}

/** Loads only urgent pictures during an edit. It outdates the others, which would hold it up.
 * @template T @param {() => Promise<T>} edit */
export async function withPicturesPaused(edit) {
  isPaused = true;
  for (const picture of loading) picture.outdate();
  try {
    return await edit();
  } finally {
    isPaused = false;
    loadNext();
  }
}

class LivePicture extends HTMLElement {
  static observedAttributes = ["src", "subject"];
  needsLoading = false;
  #stop = new AbortController();

  connectedCallback() {
    observer.observe(this);
  }

  disconnectedCallback() {
    observer.unobserve(this);
    inView.delete(this);
    // An element that is only being moved is connected again by then.
    queueMicrotask(() => this.isConnected || this.#show(null));
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    if (name === "subject") this.#show(null);
    this.outdate();
    // Wait until its other attributes are set too.
    queueMicrotask(() => {
      if (!this.hasAttribute("urgent")) loadNext();
      else if (this.needsLoading) trackLoading(this.load());
    });
  }

  /** Gives up any load that is under way, and waits for another. */
  outdate() {
    this.#stop.abort();
    this.needsLoading = true;
    this.ariaBusy = "true";
  }

  async load() {
    const { signal } = (this.#stop = new AbortController());
    const image = Object.assign(new Image(), { alt: "", draggable: false });
    this.needsLoading = false;
    try {
      const response = await request(this.getAttribute("src") ?? "", { signal });
      image.src = URL.createObjectURL(await response.blob());
      await image.decode();
      signal.throwIfAborted();
      this.#show(image);
    } catch {
      // Preflight reports why a picture cannot be drawn.
      URL.revokeObjectURL(image.src);
      if (!signal.aborted && !this.hasAttribute("urgent")) this.#show(null);
    }
    if (!signal.aborted) this.ariaBusy = null;
  }

  /** @param {HTMLImageElement | null} image */
  #show(image) {
    const old = this.querySelector("img")?.src;
    // A drag may still be showing it.
    if (old) setTimeout(() => URL.revokeObjectURL(old), 2000);
    this.replaceChildren(...(image ? [image] : []));
  }
}

customElements.define("live-picture", LivePicture);
