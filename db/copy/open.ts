import { hash } from "node:crypto";
import { deserialize, serialize } from "node:v8";
import type { SQL } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import type { Engine, Rows, Workspace } from "@/db/copy/copy";
import { type Duck, type DuckOptions, openDuck } from "@/db/copy/duckdb";
import { emptyFolder, removeIdleCopies, takeFolder } from "@/db/copy/folders";
import { copyFormat, ensureTables } from "@/db/copy/refresh";
import { compile } from "@/db/copy/sql";

/** `database` tells the copies of different databases apart. */
type Options = DuckOptions & { root: string; database: string; timeZone: string };

/** So that a page with many questions lets other pages' in between. */
const QUESTIONS_A_READER = 2;

const KEPT_ANSWER_BYTES = 16_000_000;

/** Serialized, so that no reader can change another's rows. */
function noAnswers(): LRUCache<string, Buffer> {
  return new LRUCache({
    maxSize: KEPT_ANSWER_BYTES,
    sizeCalculation: ({ length }: Buffer): number => length,
  });
}

/** What DuckDB says once a fault, such as a full disk, has made it stop. */
const HAS_STOPPED = /database has been invalidated|FATAL Error/;

export function openCopy({ root, database, timeZone, ...options }: Options): Engine {
  const folder = takeFolder(root, hash("sha256", database + copyFormat(timeZone)).slice(0, 16));
  const open = (): Promise<Duck> =>
    openDuck(folder.path, options, (workspace) => ensureTables(workspace, timeZone));
  let duck: Promise<Duck> | undefined;
  /** A copy that cannot be opened is made again. */
  const opened = (): Promise<Duck> => {
    duck ??= open()
      .catch(() => {
        emptyFolder(folder);
        return open();
      })
      .catch((error) => {
        duck = undefined;
        throw error;
      });
    return duck;
  };

  /** If DuckDB has stopped, the work still fails, and the next finds the copy as it was last committed. */
  async function using<Result>(work: (duck: Duck) => Promise<Result>): Promise<Result> {
    const used = opened();
    try {
      return await work(await used);
    } catch (error) {
      if (HAS_STOPPED.test(String(error)) && duck === used) {
        duck = used
          .then((stopped) => stopped.close())
          .then(() => {
            duck = undefined;
            return opened();
          });
      }
      throw error;
    }
  }

  let answers = noAnswers();

  function reader(signal?: AbortSignal): Rows {
    const ownTurns = pLimit(QUESTIONS_A_READER);
    return <Row>(query: SQL): Promise<Row[]> =>
      ownTurns(async () => {
        // An answer that arrives after a write goes to the answers from before it.
        const [known, key] = [answers, hash("sha256", JSON.stringify(compile(query)))];
        const kept = known.get(key);
        if (kept) return deserialize(kept);
        const rows = await using((each) => each.read<Row>(query, signal));
        known.set(key, serialize(rows));
        return rows;
      });
  }

  return {
    reader,
    write: <Result>(work: (workspace: Workspace) => Promise<Result>): Promise<Result> =>
      using((each) => each.write(work)).finally(() => {
        answers = noAnswers();
      }),
    purge: async (): Promise<void> => {
      removeIdleCopies(root);
      await using((each) => each.checkpoint());
    },
    close: async (): Promise<void> => {
      await (await duck?.catch(() => undefined))?.close();
      folder.release();
    },
  };
}
