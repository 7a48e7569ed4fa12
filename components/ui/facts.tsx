import { Fragment, type ReactNode } from "react";

export function Facts({ facts }: { facts: [label: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="grid grid-cols-[fit-content(50%)_1fr] gap-x-6 gap-y-1.5">
      {facts.map(([label, value]) => (
        <Fragment key={label}>
          <dt className="text-muted">{label}</dt>
          <dd className="wrap-anywhere min-w-0">{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
