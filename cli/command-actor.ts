/** Who the audit trail says acted. Whoever can run a command holds the database's credentials. */
export function commandActor(): string {
  const user = process.env.USER ?? process.env.USERNAME;
  return user ? `${user} (command line)` : "command line";
}
