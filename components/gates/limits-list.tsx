import type { ReactNode } from "react";
import { Time } from "@/components/ui/time";
import { LIMIT_FIELDS, limitGroups, limitValueText } from "@/lib/gates/limit-fields";
import type { LimitHistory } from "@/lib/gates/limit-history";
import { DEFAULT_LIMITS, type Limits } from "@/lib/gates/limits";

export function LimitsList({ limits }: { limits: Limits }): ReactNode {
  return (
    <div className="grid gap-x-10 gap-y-4 md:grid-cols-2">
      {limitGroups().map(([title, names]) => (
        <div key={title}>
          <h3 className="pb-1 font-medium">{title}</h3>
          <dl>
            {names.map((name) => (
              <div key={name} className="flex justify-between gap-4 border-t py-1">
                <dt className="text-muted">{LIMIT_FIELDS[name].label}</dt>
                <dd className="shrink-0 text-right">
                  {limitValueText(name, limits[name])}
                  {limits[name] !== DEFAULT_LIMITS[name] && (
                    <span className="block text-muted text-xs">
                      default {limitValueText(name, DEFAULT_LIMITS[name])}
                    </span>
                  )}
                </dd>
              </div>
            ))}
          </dl>
        </div>
      ))}
    </div>
  );
}

export function LimitRevisions({ revisions }: Pick<LimitHistory, "revisions">): ReactNode {
  if (revisions.length === 0) return null;
  return (
    <div>
      <h3 className="pb-1 font-medium">Latest revisions</h3>
      <ul aria-label="Revisions">
        {revisions.map(({ id, at, actor, reason, changes }) => (
          <li key={id} className="wrap-anywhere border-t py-2">
            {changes.map((change) => (
              <p key={change}>{change}</p>
            ))}
            <p className="text-muted text-xs">
              “{reason}” {actor}, <Time at={at} />
            </p>
          </li>
        ))}
      </ul>
    </div>
  );
}
