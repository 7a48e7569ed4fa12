// Conditions of row-level security policies, as `pg_get_expr` prints them: every operation is in parentheses.

export type Policy = { permissive: boolean; conditions: string[] };

/** Whose rows a caller reaches, from the least to the most. */
const REACHES = ["none", "own", "unknown", "others"] as const;
export type Reach = (typeof REACHES)[number];

const widest = (reaches: Reach[]): Reach => REACHES.findLast((one) => reaches.includes(one)) ?? "none";
const narrowest = (reaches: Reach[]): Reach => REACHES.find((one) => reaches.includes(one)) ?? "others";

/** The operands of the outermost operation if it is `operator`, and else the whole condition. */
export function operands(condition: string, operator: "AND" | "OR"): string[] {
  const found: string[] = [];
  let [depth, start] = [0, 1];
  for (const { 0: token, index } of condition.matchAll(/'[^']*'|"[^"]*"|[()]| (AND|OR) /g)) {
    if (token === "(") depth += 1;
    if (token === ")") depth -= 1;
    if (depth === 1 && token === ` ${operator} `) {
      found.push(condition.slice(start, index));
      start = index + token.length;
    }
  }
  return found.length > 0 ? [...found, condition.slice(start, -1)] : [condition];
}

const CALLERS_ROLE =
  /auth\.role\(\)|auth\.jwt\(\) ->> 'role'|CURRENT_(USER|ROLE)|current_setting\('(request\.jwt\.claim\.)?role'(, true)?\)/g;
/** A function, a subquery or a role's name may tell callers apart. */
const MAY_KNOW_CALLER = /(?<!\bnow)(?<=\w)\(|SELECT|USER|ROLE/;

function reachOfTerm(term: string, role: string): Reach {
  const plain = term
    .replace(/\( SELECT (auth\.\w+\(\)) AS \w+\)/g, "$1")
    .replace(/::\w+/g, "")
    .replace(CALLERS_ROLE, "ROLE")
    .replaceAll("auth.uid()", "USER")
    .replace(/[()]/g, "");
  const signedIn = role === "authenticated";
  if (plain === "false") return "none";
  if (plain === "USER IS NOT NULL") return signedIn ? "others" : "none";
  if (plain === "USER = user_id" || plain === "user_id = USER") return signedIn ? "own" : "none";
  if (/^(ROLE (=|<>) '\w+'|'\w+' (=|<>) ROLE|ROLE = ANY ARRAY\[[\w', ]+\])$/.test(plain))
    return plain.includes(`'${role}'`) === plain.includes("<>") ? "none" : "others";
  return MAY_KNOW_CALLER.test(term) ? "unknown" : "others";
}

function reachOfCondition(condition: string, role: string): Reach {
  const [any, all] = [operands(condition, "OR"), operands(condition, "AND")];
  if (any.length > 1) return widest(any.map((operand) => reachOfCondition(operand, role)));
  if (all.length > 1) return narrowest(all.map((operand) => reachOfCondition(operand, role)));
  return reachOfTerm(condition, role);
}

/** What these policies let a role of Supabase's Data API reach. It goes by their text, as we cannot act as that role. */
export function reachOf(policies: Policy[], role: string): Reach {
  const reaches = (kind: boolean): Reach[] =>
    policies
      .filter(({ permissive }) => permissive === kind)
      .map(({ conditions }) => narrowest(conditions.map((condition) => reachOfCondition(condition, role))));
  return narrowest([widest(reaches(true)), ...reaches(false)]);
}
