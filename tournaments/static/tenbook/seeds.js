// Seeding by dragging, or by the arrow keys on a handle. Either only fills in the numbers that the form sends.
(() => {
  const list = document.querySelector(".seeding");
  if (!list) return;
  for (const handle of list.querySelectorAll(".handle")) handle.hidden = false;

  function markUnsaved() {
    document.querySelector("#publish button").disabled = true;
    document.getElementById("unsaved").hidden = false;
    document.querySelector("#seeds > button").classList.add("primary");
  }

  // The neighbour is what moves, so that the handle keeps the focus and the pointer.
  function step(row, up) {
    const neighbour = up ? row.previousElementSibling : row.nextElementSibling;
    if (!neighbour) return false;
    if (up) row.after(neighbour);
    else row.before(neighbour);
    return true;
  }

  function renumber(row) {
    list.querySelectorAll("input").forEach((input, index) => (input.value = index + 1));
    const name = row.querySelector("bdi").textContent;
    document.getElementById("moved").textContent = `${name} is seed ${row.querySelector("input").value}`;
    row.scrollIntoView({ block: "nearest" });
    markUnsaved();
  }

  list.addEventListener("input", markUnsaved);
  list.addEventListener("keydown", (event) => {
    if (!event.target.matches(".handle") || !["ArrowUp", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    const row = event.target.closest("li");
    if (step(row, event.key === "ArrowUp")) renumber(row);
  });
  list.addEventListener("pointerdown", (event) => {
    if (!event.target.matches(".handle")) return;
    event.target.setPointerCapture(event.pointerId);
    event.target.closest("li").classList.add("dragging");
  });
  list.addEventListener("pointermove", ({ clientY }) => {
    const row = list.querySelector(".dragging");
    if (!row) return;
    const middle = (other) => (({ top, height }) => top + height / 2)(other.getBoundingClientRect());
    let moved = false;
    while (row.previousElementSibling && clientY < middle(row.previousElementSibling)) moved = step(row, true);
    while (row.nextElementSibling && clientY > middle(row.nextElementSibling)) moved = step(row, false);
    if (moved) renumber(row);
  });
  list.addEventListener("lostpointercapture", () => list.querySelector(".dragging")?.classList.remove("dragging"));
})();
