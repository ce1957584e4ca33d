// A hand's points: looked up in the table that Python made for these rules, and added.
import { eachSide, other, seatsOf, sum } from "./sides.js";

export function callsOf(hand, side) {
  if (!Array.isArray(hand.bids[side]) || !Array.isArray(hand.books[side])) return [];
  return seatsOf(side)
    .map((seat, n) => ({ bid: hand.bids[side][n], books: hand.books[side][n], blind: hand.blind?.includes(seat) }))
    .filter((call) => call.bid === 0 || call.blind);
}

export function scoreHand({ rules, points }, hand, carried) {
  const reneges = hand.reneges ?? [];
  return eachSide((side) => {
    const taken = sum(hand.books[side]);
    const owed = rules.renege_books * sum(reneges.map(({ by }) => (by === side ? -1 : 1)));
    const held = taken + Math.max(-taken, Math.min(owed, sum(hand.books[other(side)])));
    const calls = callsOf(hand, side);
    const nilBooks = sum(calls.filter((call) => call.bid === 0).map((call) => call.books));
    const aside = rules.failed_nil_books === "bags_only" ? Math.min(held, nilBooks) : 0;

    const [made, earned, contract, failedNil] = points.contract[aside][sum(hand.bids[side])][held - aside];
    const steps = [...contract];
    const reneged = reneges.some(({ by }) => by === side);
    for (const { bid, books, blind } of calls) {
      const kept = !reneged && (bid ? books >= bid : books === 0);
      steps.push(...points.calls[bid ? "blind" : blind ? "blind nil" : "nil"][Number(kept)]);
    }
    steps.push(...failedNil);
    // Awarded books never count toward a penalty.
    let bags = carried[side] + Math.max(aside, earned - Math.max(0, held - taken));
    const penalties = rules.bag_limit ? Math.floor(bags / rules.bag_limit) : 0;
    if (penalties) bags -= penalties * rules.bag_limit;
    if (penalties && rules.bag_penalty) steps.push([`${penalties * rules.bag_limit} bags`, -penalties * rules.bag_penalty]);
    return { made, taken, held, bags, steps, points: sum(steps.map((step) => step[1])) };
  });
}
