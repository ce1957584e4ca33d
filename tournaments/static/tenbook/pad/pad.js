// The pad at one table: what it knows at this moment, and what a scorekeeper can do. Screens only show this.
import { WARNING_MS } from "./clock.js";
import { blankDraft, draftOf, handOf } from "./draft.js";
import { withWaiting } from "./overlay.js";
import { enqueue } from "./queue.js";
import { replay } from "./replay.js";
import { eachSide, leftOf } from "./sides.js";
import { isolated } from "./words.js";

export class Pad {
  // `app` is what outlasts a repaint: see main.js.
  constructor(app) {
    const { queue, tables } = app.store.held;
    this.app = app;
    this.table = tables.find(({ key }) => key === app.key) ?? app.link;
    this.state = this.table.state;
    this.waiting = queue.filter((entry) => entry.table === this.table.key && !entry.refused);
    this.refused = queue.filter((entry) => entry.table === this.table.key && entry.refused);
    this.trouble = app.syncing?.trouble[this.table.url];
    if (this.state?.sheet) this.readSheet(this.state.sheet);
  }

  readSheet(sheet) {
    const own = this.waiting.filter((entry) => entry.sheet === sheet.id);
    this.sheet = { ...sheet, names: eachSide((side) => isolated(sheet.names[side])) };
    this.score = replay(sheet, withWaiting(sheet, own, this.table.ids ?? {}));
    this.confirmed = own.some(({ kind }) => kind === "confirm");
    this.begun = sheet.begun || own.length > 0;

    const limit = sheet.rules.time_limit_minutes * 60000;
    const started = !sheet.begun && limit && own.find(({ kind }) => kind === "start");
    const deadline = started ? started.at + limit : sheet.deadline;
    this.left = deadline ? deadline - this.app.clock.now() : sheet.paused ?? (limit || null);
    const running = Boolean(deadline && this.score.inPlay && !this.score.timed);
    this.phase = !running ? "" : this.left <= 0 ? "horn" : this.left <= WARNING_MS ? "warning" : "";

    // Rules can change until a match begins, and bids made under the old ones may not be legal.
    const about = `${sheet.id} ${JSON.stringify(sheet.rules)}`;
    const noted = this.app.notes.get(`table.${this.table.key}`);
    this.noted = noted?.about === about ? noted : { about, drafts: {}, follows: noted?.opened };
    this.place = this.score.inPlay && { game: this.score.inPlay.number, hand: this.score.inPlay.hands + 1 };
  }

  note(changes) {
    this.app.notes.set(`table.${this.table.key}`, { ...this.noted, opened: this.sheet.id, ...changes });
    this.app.paint();
  }

  // The hand being fixed, or else the next one. Each place has a draft of its own, so bids never slide to another hand.
  get draft() {
    const { rules } = this.sheet;
    const byPlayer = this.noted.byPlayer ?? (rules.nil_bonus !== null || rules.blind_bonus !== null);
    return this.app.fixing?.draft ?? this.noted.drafts[JSON.stringify(this.place)] ?? blankDraft(byPlayer);
  }

  setDraft(draft, more) {
    if (!this.app.fixing) return this.note({ drafts: { ...this.noted.drafts, [JSON.stringify(this.place)]: draft }, ...more });
    this.app.fixing.draft = draft;
    return this.app.paint();
  }

  clearDraft() {
    const { byPlayer, dealer, horn } = this.draft;
    this.setDraft({ ...blankDraft(), byPlayer, dealer, horn });
  }

  get dealer() {
    return this.draft.dealer ?? this.score.dealer;
  }

  get firstBidder() {
    return this.sheet.rules.first_bidder === "dealer" ? this.dealer : leftOf(this.dealer);
  }

  // "finishing": time is called once this hand is saved. A director's extension takes that back.
  get finishing() {
    const { horn } = this.draft;
    return !this.score.timed && (horn === "called" || (horn === "finishing" && this.phase === "horn"));
  }

  get totals() {
    return this.score.scored.map((game) => [game.totals.a, game.totals.b]);
  }

  // Nothing shows as entered until it is stored. `then` runs in the same repaint.
  send(entries, then) {
    const onSheet = (entry) => (entry.kind === "call" ? entry : { sheet: this.sheet.id, names: this.sheet.names, ...entry });
    return this.app.write(() => enqueue(this.app.store, this.table.key, entries.map(onSheet)), then);
  }

  start() {
    this.send([{ kind: "start", at: this.app.clock.now() }], () => this.note({ follows: null }));
  }

  save() {
    const { fixing } = this.app;
    const hand = { kind: "hand", data: handOf(this.draft) };
    if (fixing) return this.send([{ ...hand, ...fixing.place, target: fixing.target }], () => this.app.show("sheet"));
    const time = this.finishing ? [{ kind: "time", after: this.place }] : [];
    return this.send([{ ...hand, ...this.place }, ...time], () => this.setDraft(undefined));
  }

  fix(line) {
    this.app.show("");
    this.app.fixing = { target: line.id, place: { game: line.game, hand: line.hand }, draft: draftOf(line.data) };
    this.app.paint();
  }

  undo(line, hands) {
    this.send([{ kind: "undo", target: line.id, hands }], () => this.app.show(""));
  }

  redeal(why) {
    const redeals = this.score.lines.filter((line) => line.data.redeal).length;
    this.send([{ kind: "redeal", why, redeals, game: this.place.game }], () => {
      this.clearDraft();
      this.app.show("");
    });
  }

  callTime() {
    const last = this.score.hands.filter((line) => line.counted).pop();
    this.send([{ kind: "time", after: last ? { game: last.game, hand: last.hand } : null }], () => this.app.show(""));
  }

  // A team's word is for the totals that it saw, and lapses if they change.
  get agreed() {
    return this.noted.agreed?.totals === String(this.totals) ? this.noted.agreed.side : null;
  }

  agree(side) {
    if (!this.agreed || this.agreed === side) return this.note({ agreed: this.agreed ? null : { side, totals: String(this.totals) } });
    return this.send([{ kind: "confirm", winner: this.score.winner, totals: this.totals }], () => this.note({ agreed: null }));
  }

  callDirector(text, screen) {
    this.send([{ kind: "call", text }], () => this.app.open(screen));
  }
}
