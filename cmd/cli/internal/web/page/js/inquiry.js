// Ties a question for the server to what it is about, so that a late answer lands nowhere else.

import { ask } from "./api.js";
import { match, watch } from "./match.js";

/** @typedef {(name: string, request: object) => Promise<any>} Ask */

/**
 * The subject of a match is a request, or null for none. When it changes, any question under way
 * is dropped, which stops its search, and what was found is forgotten.
 * @param {(m: import("./match.js").Match) => object | null} subjectOf
 * @param {(m: import("./match.js").Match) => void} show
 * @returns {{ subject: any, found: any, busy: boolean, run: Function }}
 */
export function inquiry(subjectOf, show) {
  let [key, stop] = ["", new AbortController()];
  const self = {
    subject: null,
    found: null,
    busy: false,
    // Work gets a function to ask with, which throws once the subject has changed, and one to tell what it has found.
    async run(work, fail) {
      if (self.busy || !self.subject) return;
      const { signal } = stop;
      const update = (fields) => signal.aborted || (Object.assign(self, fields), show(match));
      update({ busy: true });
      await work((name, request) => ask(name, request, signal), (found) => update({ found }))
        .catch((error) => signal.aborted || fail(error.message));
      update({ busy: false });
    },
  };
  watch((m) => {
    const subject = subjectOf(m);
    if (JSON.stringify(subject) !== key) {
      stop.abort();
      [key, stop] = [JSON.stringify(subject), new AbortController()];
      Object.assign(self, { subject, found: null, busy: false });
    }
    show(m);
  });
  return self;
}
