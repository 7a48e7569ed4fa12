import fc from "fast-check";
import { expect, test } from "vitest";
import { clockAtLaunch, lagOf, skipAbsence } from "@/lib/demo/clock";
import { advance } from "@/lib/demo/world";
import { readState } from "@/lib/state/read-state";
import { DAY_MS, HOUR_MS } from "@/lib/time/units";

const EMPTY = { launchedAt: Date.UTC(2026, 0, 1), residents: [] };
const byId = ({ residents }) => residents.toSorted((a, b) => a.player.userId.localeCompare(b.player.userId));

test("the story is the same however its time is cut up, and saved in between", () => {
  const [start, end] = [30 * DAY_MS, 32 * DAY_MS];
  const whole = advance(EMPTY, { start, end });
  expect(whole.log.length).toBeGreaterThan(100);
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 47 }), (hours) => {
      const cut = start + hours * HOUR_MS;
      const first = advance(EMPTY, { start, end: cut });
      const second = advance(JSON.parse(JSON.stringify(first.world)), { start: cut, end });
      expect([...first.log, ...second.log]).toEqual(whole.log);
      expect(byId(second.world)).toEqual(byId(whole.world));
    }),
    { numRuns: 8 },
  );
});

test("each state is sound, and holds the score that was last logged", () => {
  const { world, log } = advance(EMPTY, { start: 0, end: DAY_MS });
  expect(world.residents).toHaveLength(130);
  for (const { state } of world.residents) {
    const last = log.findLast((entry) => entry.userId === state.userId);
    const { alpha, beta } = state.document.metrics.trust;
    expect(readState(state.document).damage).toEqual([]);
    expect([state.version, state.updatedAt]).toEqual([last.totalMessages + 1, last.at]);
    if (last.bayesian) expect(last.bayesian.trust).toBeCloseTo((100 * alpha) / (alpha + beta), 9);
  }
});

test("a player whose state is damaged stops playing, and the state stays as it is", () => {
  const { world } = advance(EMPTY, { start: 0, end: DAY_MS });
  const resident = world.residents.find(({ player }) => player.nextAt !== null);
  resident.state.document = { skip: null };
  const later = advance(
    { ...world, residents: [resident] },
    { start: DAY_MS, end: resident.player.nextAt + 1 },
  );
  expect(later.world.residents[0]).toMatchObject({ player: { nextAt: null }, state: resident.state });
  expect(later.log.filter(({ userId }) => userId === resident.player.userId)).toEqual([]);
});

test("after any absence, four weeks or a little more are left to play, at the same hours of the day", () => {
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 2000 * DAY_MS }), (absence) => {
      const now = EMPTY.launchedAt + absence;
      const clock = skipAbsence(clockAtLaunch(EMPTY.launchedAt), now);
      expect(Math.floor(lagOf(clock, now) / DAY_MS)).toBe(29);
      expect(clock.launchedAt % DAY_MS).toBe(0);
    }),
  );
});
