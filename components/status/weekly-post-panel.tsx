"use client";

import type { ReactNode } from "react";
import { SelectField } from "@/components/ui/fields";
import { Form, SubmitButton } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { Time } from "@/components/ui/time";
import { useAction } from "@/components/ui/use-action";
import type { Action } from "@/lib/action-result";
import type { PostDay, WeeklyPost, WeeklyPostInput } from "@/lib/status/weekly-post";

type Props = { post: WeeklyPost | null; days: readonly PostDay[]; save: Action<WeeklyPostInput, void> };

export function WeeklyPostPanel({ post, days, save }: Props): ReactNode {
  const form = useAction(save);
  const basedOn = post?.day ?? null;
  const summary = post ? (
    <>
      The status next goes to the webhook on <Time at={post.dueAt.getTime()} />.
    </>
  ) : (
    "The status page can go to the webhook once a week. It holds nothing of any player."
  );
  return (
    <Panel id="weekly-post" title="Weekly status" summary={summary}>
      <Form
        form={form}
        input={({ day }): WeeklyPostInput => ({ day: (day || null) as PostDay | null, basedOn })}
        className="flex max-w-xs flex-col items-start gap-3"
      >
        <SelectField
          key={basedOn}
          name="day"
          label="Post the status"
          defaultValue={basedOn ?? ""}
          options={[
            { value: "", label: "Never" },
            ...days.map((day) => ({ value: day, label: `Every ${day} morning` })),
          ]}
        />
        <SubmitButton>Save schedule</SubmitButton>
      </Form>
      {post?.failure && <Notice tone="warn">The last post was not delivered. {post.failure}</Notice>}
    </Panel>
  );
}
