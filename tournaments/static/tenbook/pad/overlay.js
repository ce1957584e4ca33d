// The server's sheet with this phone's waiting entries laid over it: the sheet as it will be once they arrive.

// `ids` turns an op that has been delivered into its entry's id.
export function withWaiting(sheet, waiting, ids) {
  let entries = sheet.entries;
  const named = (target) => (entry) => entry.id === target || entry.id === ids[target];
  const handsOf = (game) => entries.filter((entry) => entry.game === game && entry.data.bids);

  function insert(queued, game, data, before) {
    const at = before ? entries.indexOf(before) : entries.filter((entry) => entry.game <= game).length;
    entries = [...entries.slice(0, at), { id: queued.op, game, data, waiting: true }, ...entries.slice(at)];
  }

  for (const queued of waiting) {
    const target = queued.replaces ?? queued.target;
    if (queued.kind === "hand" && target) {
      const fixed = { id: queued.op, data: queued.data, waiting: true };
      entries = entries.map((entry) => (named(target)(entry) ? { ...entry, ...fixed } : entry));
    } else if (queued.kind === "hand") {
      // Where its place is taken, the server will say whether the two agree.
      if (handsOf(queued.game).length === queued.hand - 1) insert(queued, queued.game, queued.data);
    } else if (queued.kind === "redeal") {
      insert(queued, queued.game, { redeal: queued.why });
    } else if (target) {
      // Time called after the last hand goes with that hand.
      const at = entries.findIndex(named(target));
      const lastHand = entries[at]?.data.bids && !entries.slice(at + 1).some((entry) => entry.data.bids);
      entries = entries.filter((entry, n) => n !== at && !(lastHand && n > at && entry.data.time));
    }
    if (queued.kind === "time" && !entries.some((entry) => entry.data.time)) {
      const { game, hand } = queued.after ?? { game: 1, hand: 0 };
      insert(queued, game, { time: true }, handsOf(game)[hand]);
    }
  }
  return entries;
}
