// What goes into the queue, what is sent from it, and what the server's answers do to it.
const VERSION = 1;
const BATCH = 50;

// crypto.randomUUID needs HTTPS; this does not.
export const newOp = () => [...crypto.getRandomValues(new Uint8Array(16))].map((n) => n.toString(16).padStart(2, "0")).join("");

export const isConflict = (entry) => entry.refused?.code === "hand_conflict";

export function enqueue(store, key, entries) {
  return store.change((held, { queue, tables }) => {
    for (const entry of entries) queue.add({ v: VERSION, op: newOp(), table: key, ...entry });
    const table = held.tables.find((each) => each.key === key);
    if (entries[0].sheet) tables.put({ ...table, scoring: entries[0].sheet });
  });
}

// A conflict holds back what follows it on its sheet, until a person chooses.
export function toSend(queue, key) {
  const own = queue.filter((entry) => entry.table === key);
  const heldBack = (entry) => own.some((earlier) => isConflict(earlier) && earlier.sheet === entry.sheet && earlier.n < entry.n);
  return own.filter((entry) => !entry.refused && !heldBack(entry)).slice(0, BATCH);
}

// Answers and state are stored together, so a hand is always either waiting or on the sheet.
export function accept(store, asked, sent, { answers, state }) {
  return store.change((held, { queue, tables }) => {
    const table = held.tables.find(({ key }) => key === asked.key);
    if (!table) return;
    const overtaken = table.state?.stamp !== asked.state?.stamp && table.state?.revision > state?.revision; // by another tab
    const latest = state && !overtaken ? state : table.state;
    const ids = latest?.sheet?.id === table.state?.sheet?.id ? table.ids : {};
    for (const { op, id, refused } of answers) {
      const entry = held.queue.find((each) => each.op === op);
      if (!entry || entry.replaces !== sent.find((each) => each.op === op).replaces) continue;
      if (refused && entry.kind !== "start") queue.put({ ...entry, refused });
      else queue.delete(entry.n);
      if (id) ids[op] = id;
    }
    tables.put({ ...table, state: latest, ids });
  });
}

// A person's answer to refusals: send each again in place of the stored entry, or let it go.
export function settle(store, seen, insist) {
  return store.change((held, { queue }) => {
    for (const { refused, ...entry } of held.queue.filter((each) => each.refused && seen.some(({ n }) => n === each.n))) {
      if (insist) queue.put({ ...entry, replaces: refused.entry });
      else queue.delete(entry.n);
    }
  });
}

// A new link takes over the table's record and its waiting entries. A page from the cache may carry an old link.
export function holdTable(store, link) {
  const fromCache = Boolean(navigator.serviceWorker?.controller); // it may be, at least
  return store.change((held, { tables }) => {
    const table = held.tables.find(({ key }) => key === link.key);
    if (!table || !fromCache || link.issued > table.issued) tables.put({ ids: {}, ...table, ...link });
  });
}

export function dropTable(store, key) {
  return store.change((held, { tables }) => {
    if (!held.queue.some((entry) => entry.table === key)) tables.delete(key);
  });
}
