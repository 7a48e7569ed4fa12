import { expect, test } from "vitest";
import { WHOLE_LOG } from "@/lib/query/view";
import { drawAtRandom } from "@/lib/reviews/choose";
import { currentCopy } from "@/server/copy/current";
import { syncSummaries } from "@/server/summaries/sync";
import { insertLog, playerId } from "@/testing/game-rows";
import { played } from "@/testing/review-rows";
import { describeOnServer, testGame } from "@/testing/test-game";
import { caseCandidates } from "./candidates";

const PLAYERS = 150;
const range = (first, count) => Array.from({ length: count }, (_, index) => first + index);
const subjects = (numbers, fields = {}) =>
  numbers.map((n) => ({ userId: playerId(n), chapter: 1, ...fields }));
const numbersOf = (choices) => choices.map(({ userId }) => Number.parseInt(userId.slice(-4), 16));

/** The higher a player's number, the further apart the scorers are. */
async function divergingPlayers() {
  const game = await testGame();
  await insertLog(
    game,
    range(0, PLAYERS).flatMap((n) => played(n, { trust: [40, 41 + n / 10] })),
  );
  await syncSummaries(game.context);
  const copy = await currentCopy(game.context);
  return (rated, seed = 0.5) => caseCandidates(copy, WHOLE_LOG, { rated, seed, draws: PLAYERS });
}

describeOnServer("candidates for review", () => {
  test("the largest divergences are topped up as they get rated, and only rated draws are replaced", async () => {
    const search = await divergingPlayers();
    expect(numbersOf((await search([])).extremes)).toEqual(range(140, 10).reverse());
    const { extremes, shuffled } = await search(subjects([149, 145]));
    expect(numbersOf(extremes)).toEqual([148, 147, 146, 144, 143, 142, 141, 140, 139, 138]);

    const earlier = [
      ...subjects(range(0, 100), { drawn: true, rated: true }),
      ...subjects(range(100, 26), { drawn: true }),
    ];
    const drawn = numbersOf(drawAtRandom(shuffled, earlier));
    expect([new Set(drawn).size, Math.min(...drawn) >= 126]).toEqual([4, true]);
  });

  test("extremes, rated or not, are drawn as often as anyone else", async () => {
    const [search, rated] = [await divergingPlayers(), subjects(range(140, 10), { rated: true })];
    const draws = [];
    for (const seed of range(0, 100))
      draws.push(...numbersOf(drawAtRandom((await search(rated, seed / 100)).shuffled, rated)).slice(0, 30));
    // Each ten players expect 200 of the 3,000 draws, with a standard deviation of 12.3.
    for (let first = 0; first < PLAYERS; first += 10)
      expect(Math.abs(draws.filter((n) => n >= first && n < first + 10).length - 200)).toBeLessThan(44);
  });
});
