// Small things that should outlast a reload, such as the bids of the hand being played. Never an entry.

export function openNotes(lasting) {
  const memory = new Map();
  return {
    get(name) {
      if (memory.has(name) || !lasting) return memory.get(name);
      try {
        return JSON.parse(localStorage.getItem(`tenbook.${name}`));
      } catch {
        return null;
      }
    },
    set(name, value) {
      memory.set(name, value);
      try {
        if (lasting) localStorage.setItem(`tenbook.${name}`, JSON.stringify(value));
      } catch {
        // It lasts as long as the tab, then.
      }
    },
  };
}
