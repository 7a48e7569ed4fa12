import { createInterface } from "node:readline/promises";
import type { Command } from "commander";
import { z } from "zod";
import { commandActor } from "@/cli/command-actor";
import { showProgress } from "@/cli/output";
import { withContext } from "@/cli/with-context";
import { UserError } from "@/lib/errors";
import { plural } from "@/lib/format";
import { reasonSchema } from "@/lib/input-fields";
import { parseInput } from "@/lib/parse-input";
import { playerIdSchema } from "@/lib/player-id";
import { forgetPlayer } from "@/server/erasure/forget";
import { prepareDatabase } from "@/server/prepare-database";
import { syncSummaries } from "@/server/summaries/sync";

async function confirm(userId: string): Promise<void> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal
    .question(`Erase player ${userId} for good? Type yes: `)
    .finally(() => terminal.close());
  if (answer.trim().toLowerCase() !== "yes") throw new UserError("Nothing was erased.");
}

export function addForgetCommand(program: Command): void {
  program
    .command("forget")
    .description("erase one player from the game's three tables and from all of ours")
    .argument("<uuid>", "the player's id")
    .option("--reason <text>", "why, for the audit trail", "Erased from the command line")
    .option("--yes", "do not ask on a terminal")
    .action(async (uuid: string, options: { reason: string; yes?: boolean }) => {
      const input = parseInput(z.object({ uuid: playerIdSchema, reason: reasonSchema }), {
        ...options,
        uuid,
      });
      if (process.stdin.isTTY && !options.yes) await confirm(input.uuid);
      const { log, states, assignments, ourRows, mentions } = await withContext(async (context) => {
        await prepareDatabase(context);
        const erased = await forgetPlayer(
          context,
          { userId: input.uuid, reason: input.reason },
          commandActor(),
        );
        await syncSummaries(context, { progress: showProgress });
        return erased;
      });
      const theirs = `${plural(log, "log row")}, ${plural(states, "state")}, ${plural(assignments, "assignment")}`;
      console.log(
        `Erased ${theirs}, ${plural(ourRows, "row")} of ours and ${plural(mentions, "mention")} elsewhere.`,
      );
    });
}
