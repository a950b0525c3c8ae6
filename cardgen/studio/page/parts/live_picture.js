// <live-picture src subject>: fetched only once it is in view, and an urgent one before all others.
// While a newer picture of the same subject is on its way, the last stays. Another's never does.

import { request } from "../core/api.js";
import { waitFor } from "../core/resources.js";

const AT_ONCE = 2;
/** @type {Set<LivePicture>} */
const inView = new Set();
let loading = 0;

const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    inView[isIntersecting ? "add" : "delete"](/** @type {LivePicture} */ (target));
  }
  loadNext();
});

function loadNext() {
  for (const picture of inView) {
    if (loading >= AT_ONCE) return;
    if (!picture.isDue) continue;
    loading++;
    picture.load().finally(() => {
      loading--;
      loadNext();
    });
  }
}

class LivePicture extends HTMLElement {
  static observedAttributes = ["src", "subject"];
  isDue = false;
  #stop = new AbortController();

  connectedCallback() {
    watcher.observe(this);
  }

  disconnectedCallback() {
    watcher.unobserve(this);
    inView.delete(this);
    // One that is only being moved is back by then.
    queueMicrotask(() => this.isConnected || this.#show(null));
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    if (name === "subject") this.#show(null);
    this.#stop.abort();
    this.isDue = true;
    this.ariaBusy = "true";
    // Once its other attributes are set too.
    queueMicrotask(() => {
      if (!this.hasAttribute("urgent")) loadNext();
      else if (this.isDue) waitFor(this.load());
    });
  }

  async load() {
    const { signal } = (this.#stop = new AbortController());
    const image = Object.assign(new Image(), { alt: "", draggable: false });
    this.isDue = false;
    try {
      const response = await request(this.getAttribute("src") ?? "", { signal });
      image.src = URL.createObjectURL(await response.blob());
      await image.decode();
      signal.throwIfAborted();
      this.#show(image);
    } catch {
      // Preflight tells why a picture cannot be drawn.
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
