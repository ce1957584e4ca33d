// Plays every match at this table through the pad's own buttons, over a network that drops, repeats and delays.
async (seed) => {
  const seeded = (state) => (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
  const [cards, weather] = [seeded(seed), seeded(seed + 1)]; // apart, so that timing never changes the hands
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const send = window.fetch;
  const fail = () => Promise.reject(new TypeError("Dropped"));
  const strays = [];
  const troubles = {
    dropped: fail,
    unanswered: (...request) => send(...request).then(fail),
    repeated: (...request) => Promise.all([send(...request), send(...request)]).then((replies) => replies[1]),
    slow: (...request) => pause(weather(40)).then(() => send(...request)),
    overtaken: (...request) => {
      strays.push(pause(100 + weather(300)).then(() => send(...request)));
      return fail();
    },
  };
  const faults = Object.fromEntries(Object.keys(troubles).map((name) => [name, 0]));
  window.fetch = (...request) => {
    const name = Object.keys(troubles)[weather(6)];
    if (name) faults[name] += 1;
    return (troubles[name] ?? send)(...request);
  };

  const pad = document.getElementById("pad");
  const screen = () => pad.querySelector("main").dataset.screen;
  async function tap(button) {
    button.click();
    while (pad.hasAttribute("aria-busy")) await pause(0);
  }
  const named = (words) => [...pad.querySelectorAll("button")].find((button) => button.textContent.includes(words));

  const sheets = [];
  while (screen() === "start") {
    const hands = [];
    sheets.push(hands);
    await tap(named("Start the match"));
    while (screen() === "hand") {
      const [a, b, books] = [4 + cards(2), 4 + cards(2), 4 + cards(6)]; // few kinds, so that many hands are twins
      for (const number of [a, b, books]) await tap(pad.querySelector(`[data-number="${number}"]`));
      await tap(named("Save hand"));
      hands.push({ bids: { a, b }, books: { a: books, b: 13 - books } });
      if (screen() === "hand" && cards(25) === 0) {
        for (const words of ["More", "Undo the last", "Undo this hand"]) await tap(named(words));
        hands.pop();
      }
    }
    for (const side of "ab") await tap(pad.querySelector(`[data-side="${side}"]`));
    for (let tries = 0; screen() === "confirmed"; tries += 1) {
      if (tries > 6000) throw new Error(`The queue never emptied: ${pad.innerText}`);
      dispatchEvent(new Event("online"));
      await pause(20);
    }
  }
  await Promise.all(strays);
  return { sheets, faults };
}
