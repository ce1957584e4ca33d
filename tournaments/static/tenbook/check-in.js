// The check-in desk: searches as you type, and sends marks without leaving the page.
(() => {
  const PATIENCE_MS = 10000;
  const box = document.getElementById("q");
  const absent = document.querySelector("#absent-only input");
  const trouble = document.getElementById("trouble");
  const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‘’ʼ]/g, "'").toLowerCase();

  // A page fetched just before a mark was stored must not show it undone.
  const sent = new Map(); // "team flag" -> { on, revision }; the revision is Infinity until it is stored
  const lately = new Set(); // rows marked here stay under "Not here yet", for their other marks

  function paint() {
    const revision = Number(document.querySelector("[data-live]").dataset.revision);
    for (const [key, mark] of sent) {
      const button = document.querySelector(`[name=mark][value^="${key} "]`);
      const settled = !button || mark.revision <= revision;
      if (settled) sent.delete(key);
      else press(button, key, mark.on);
      button?.classList.toggle("sending", mark.revision === Infinity);
    }
    const words = fold(box.value).split(/\s+/);
    let found = 0;
    for (const row of document.getElementById("arrivals").children) {
      const names = fold(row.querySelector("[data-names]").textContent);
      const here = row.querySelector("[name=mark]").getAttribute("aria-pressed") === "true";
      row.hidden = !words.every((word) => names.includes(word)) || (absent.checked && here && !lately.has(row.id));
      found += !row.hidden;
    }
    document.getElementById("nobody").hidden = found > 0;
  }

  function press(button, key, on) {
    button.value = `${key} ${on ? 0 : 1}`;
    button.setAttribute("aria-pressed", on);
  }

  async function send(form, button) {
    const [key, on] = [button.value.slice(0, -2), button.value.endsWith("1")];
    if (sent.get(key)?.revision === Infinity) return; // two marks in flight could land in either order
    const body = new URLSearchParams([...new FormData(form), ["mark", button.value]]);
    const mark = { on, revision: Infinity };
    sent.set(key, mark);
    lately.add(button.closest("li").id);
    trouble.hidden = true;
    paint();
    const halt = new AbortController();
    setTimeout(() => halt.abort(), PATIENCE_MS);
    const answer = await fetch(form.action, { method: "POST", body, headers: { Accept: "application/json" }, signal: halt.signal })
      .then((response) => response.json())
      .catch(() => ({ trouble: "Check the connection and try again, or reload the page." }));
    mark.revision = answer.revision ?? 0;
    if (answer.trouble) {
      press(button, key, !on);
      trouble.textContent = `“${button.textContent}” was not saved for ${button.closest("li").querySelector("b").textContent}. ${answer.trouble}`;
      trouble.hidden = false;
    }
    paint();
  }

  document.addEventListener("submit", (event) => {
    if (event.target.id === "marks") send(event.target, event.submitter);
    if (event.target.id === "marks" || event.target === box.form) event.preventDefault();
  });
  box.form.addEventListener("input", () => {
    lately.clear();
    paint();
  });
  document.addEventListener("tenbook:updated", paint);
  document.getElementById("search").hidden = true;
  document.getElementById("absent-only").hidden = false;
  if (matchMedia("(pointer: fine)").matches && !document.querySelector("#walk-up[open]")) box.select();
})();
