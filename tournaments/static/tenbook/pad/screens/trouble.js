// Entries that the server answered, and could not put on the sheet.
import { h } from "../dom.js";
import { isConflict, settle } from "../queue.js";
import { SIDES } from "../sides.js";
import { number, placeWords } from "../words.js";
import { button, primary, title } from "./parts.js";
import { handCard } from "./sheet.js";

const decide = ({ app }, entries, insist) => () => app.write(() => settle(app.store, entries, insist));

export function conflict(pad) {
  const [entry] = pad.refused;
  const { kind, data, after, names, game, hand, refused: { stored } } = entry;
  const version = (label, body, choice, insist) => h("section.panel", {}, h("h3", {}, label), body, button(choice, decide(pad, [entry], insist)));
  const shown = (own, rival, place) => (kind === "hand" ? handCard(own, names, rival) : h("p", {}, `Time ${placeWords(place)}.`));
  return [
    title(kind === "hand" ? `Game ${game}, hand ${hand} was entered twice` : "Time was called twice"),
    h("p.muted", {}, "The two differ. Ask the players which is right. The director keeps the other."),
    h("div.versions", {},
      version("On the sheet", shown(stored, data, stored), "Keep the sheet’s", false),
      version("On this phone", shown(data, stored, after), "Use this phone’s", true)),
  ];
}

function described({ kind, data, names, game, hand, after, totals, text }) {
  if (kind === "hand") return [h("h3", {}, `Game ${game}, hand ${hand}`), handCard(data, names)];
  const words = {
    time: () => `Time, called ${placeWords(after)}`,
    confirm: () => `The result: ${totals.map((pair) => pair.map(number).join(" to ")).join(", ")}`,
    call: () => `Your call: ${text}`,
    redeal: () => "A redeal",
    undo: () => "An undo",
  };
  return [h("h3", {}, words[kind]()), names && h("p.muted", {}, SIDES.map((side) => names[side]).join(" v "))];
}

// A table that played on offline may have a run of them, all for one reason.
export function refused(pad) {
  const [first] = pad.refused;
  const run = pad.refused.filter((entry) => entry.sheet === first.sheet && !isConflict(entry));
  const played = run.filter(({ kind }) => kind === "hand");
  const kept = (played.length ? played : run).every((entry) => entry.refused.kept);
  return [
    title(first.kind === "confirm" ? "Not confirmed" : "Not on the sheet"),
    h("p.banner.error", {}, first.refused.message),
    h("p", {}, kept ? "The director has a copy, and decides what becomes of it." : "If it matters, show this to the director before you go on."),
    run.map((entry) => h("div.panel", {}, described(entry))),
    h("div.foot", {}, primary("Understood", decide(pad, run, false))),
  ];
}
