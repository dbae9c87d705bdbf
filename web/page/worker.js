// Runs the module's functions for runner.js, off the page's thread.
//
// A busy worker gets no messages, and shared memory needs headers that static hosts do not send.
// So each call comes with a lease: a blob URL that the page revokes when it wants a stop. The
// worker tries to read it at each report of progress, and the search ends with its best so far.

/** @import { Progress } from "../module/types.js" */
import * as douse from "../module/index.js";

/** Drawing every report would leave a slow phone no time for a tap on Stop. */
const REPORT_MS = 250;

/** @param {string} url */
function isReadable(url) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** A host's own security policy may forbid reading blobs, and that is no request to stop. */
const leasesWork = isReadable(URL.createObjectURL(new Blob(["lease"])));

addEventListener("message", async ({ data: { name, args, options, lease } }) => {
  let due = 0;
  const onProgress = (/** @type {Progress} */ progress) => {
    if (performance.now() >= due) {
      postMessage({ progress });
      due = performance.now() + REPORT_MS;
    }
    return leasesWork && !isReadable(lease);
  };
  try {
    const call = /** @type {Record<string, any>} */ (douse)[name];
    postMessage({ value: await call(...args, { ...options, onProgress }) });
  } catch (error) {
    const fault = /** @type {Error} */ (error);
    postMessage({ failure: { code: "internal", ...fault, message: fault.message } });
  }
});
