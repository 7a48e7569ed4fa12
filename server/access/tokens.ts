import { deleteToken, insertToken, selectTokens } from "@/db/access/tokens";
import { recordAccessChange } from "@/db/audit";
import type { Token, TokenInput } from "@/lib/access/tokens";
import { UserError } from "@/lib/errors";
import type { Context } from "@/server/context";
import { digestOf, randomSecret } from "@/server/digest";

export function listTokens({ db }: Context): Promise<Token[]> {
  return db.read("list tokens", selectTokens);
}

/** Returns the token, which cannot be shown again: only its digest is stored. */
export function createToken({ db }: Context, actor: string, input: TokenInput): Promise<string> {
  const secret = `sbt_${randomSecret()}`;
  return db.write("create token", async (tx) => {
    const { id } = await insertToken(tx, { ...input, digest: digestOf(secret), createdBy: actor });
    await recordAccessChange(tx, { actor, action: "token.create", subject: `token:${id}`, after: input });
    return secret;
  });
}

export function revokeToken({ db }: Context, actor: string, id: number): Promise<void> {
  return db.write("revoke token", async (tx) => {
    const before = await deleteToken(tx, id);
    if (!before) throw new UserError(`There is no token ${id}.`, 404);
    await recordAccessChange(tx, { actor, action: "token.revoke", subject: `token:${id}`, before });
  });
}
