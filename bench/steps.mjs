// How long the workbench takes to show a step, from the key press to the end of the next frame.
// Run it in web/, as `npm run bench`; `-- -t NAME` picks the models.
import { openWorkbench, showTab } from "../web/tests/harness";

const ROUNDS = 100;

const fischer = (count) => `
const int N = ${count}; int[0, N] id;
process P(const int[1, N] me) {
  clock x; state idle, asking { x <= 2 }, waiting, inside; init idle;
  trans idle -> asking { guard id == 0; assign x = 0; },
        asking -> waiting { assign x = 0, id = me; },
        waiting -> idle { guard id != me; },
        waiting -> inside { guard x > 2 && id == me; },
        inside -> idle { assign id = 0; };
}
system P;`;

const ring = (count) => `
chan link[${count}] = [2] of { byte };
active [${count}] proctype Node() {
  byte got;
  do :: link[(_pid + 1) % ${count}]!got + 1 :: link[_pid]?got od
}`;

const counters = (count) => `
var v: array [1..${count}] of 0..9;
startstate for i: 1..${count} do v[i] := 0 end; end;
ruleset i: 1..${count} do rule "count" true ==> v[i] := (v[i] + 1) % 10; end; end;`;

const cells = (count) => `
MODULE cell VAR on : boolean; n : 0..7; ASSIGN init(n) := 0; next(n) := on ? (n + 1) mod 8 : n;
MODULE main VAR ${Array.from({ length: count }, (_, i) => `c${i} : cell;`).join(" ")}`;

const MODELS = {
  "fischer.xta": fischer,
  "ring.pml": ring,
  "counters.m": counters,
  "cells.smv": cells,
};

/** In the page: the milliseconds until the state shows, and until its transitions do too. */
async function timeKey(key) {
  const position = document.querySelector("[aria-label=Position]");
  const transitions = document.querySelector("section[aria-label=Transitions]");
  const until = (isDone) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(look);
      function look() {
        if (!isDone()) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
      }
      observer.observe(document.body, { subtree: true, characterData: true, attributes: true });
    });
  const before = position.textContent;
  const hasMoved = () => position.textContent !== before;
  const times = [until(hasMoved), until(() => hasMoved() && transitions.ariaBusy === "false")];
  const start = performance.now();
  const list = document.querySelector("[aria-label='Enabled transitions']");
  list.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
  return Promise.all(times);
}

function summary(times) {
  const at = (share) => times.toSorted((a, b) => a - b)[Math.floor(share * times.length)];
  return `${at(0.5).toFixed(0)} (${at(0.95).toFixed(0)})`;
}

const CASES = Object.keys(MODELS).flatMap((name) => [
  [name, 4, 10_000],
  [name, 100, 100],
]);

test.each(CASES)("%s, %i processes, %i steps", async (name, processes, steps) => {
  const { page } = await openWorkbench({ [name]: MODELS[name](processes) });
  await showTab(page, "Simulator");
  await page.getByLabel("Random steps").fill(String(steps));
  await page.keyboard.press("Enter");
  await page.getByText(`State ${steps} of ${steps}`).waitFor();
  await page.locator("[aria-label=Transitions][aria-busy=false]").waitFor();
  const figures = [];
  for (const key of ["Enter", "ArrowLeft"]) {
    const times = [];
    for (let round = 0; round < ROUNDS; round++) times.push(await page.evaluate(timeKey, key));
    figures.push(summary(times.map(([state]) => state)), summary(times.map(([, all]) => all)));
  }
  // Median (95th percentile): a new step, with its transitions; a step back, with its transitions.
  console.log(`| ${name} | ${processes} | ${steps} | ${figures.join(" | ")} |`);
});
