const COPIES = Symbol.for("shadowboard.code");
const registry = globalThis as { [COPIES]?: Record<string, unknown> };

/**
 * The command, the pages and the API are bundled apart, and the engine optimises each copy of a function only
 * once it has run often. This gives them all the copy that was loaded first.
 */
export function oneCopy<Code>(name: string, code: Code): Code {
  registry[COPIES] ??= {};
  registry[COPIES][name] ??= code;
  return registry[COPIES][name] as Code;
}
