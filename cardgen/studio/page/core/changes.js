// Hears that files have changed. A browser allows few connections to one server, so one tab
// listens for all, and when that one closes another takes over.

/** @param {() => void} changed @param {(isLost: boolean) => void} connection */
export function onChangesToFiles(changed, connection) {
  const tabs = new BroadcastChannel("changes");
  /** @param {boolean} isLost */
  const heard = (isLost) => {
    connection(isLost);
    if (!isLost) changed();
  };
  tabs.onmessage = ({ data }) => heard(data);
  navigator.locks.request("changes", () => {
    const events = new EventSource("/changes");
    for (const kind of ["message", "error"]) {
      events.addEventListener(kind, () => {
        tabs.postMessage(kind === "error");
        heard(kind === "error");
      });
    }
    return new Promise(() => {});
  });
  // A browser may put the listening tab to sleep.
  addEventListener("focus", () => changed());
}
