import { alertsJob } from "@/server/alerts/job";
import { demoJob } from "@/server/demo/job";
import { erasureJob } from "@/server/erasure/job";
import type { Job } from "@/server/jobs/job";
import { snapshotJob } from "@/server/population/job";
import { reviewsJob } from "@/server/reviews/job";
import { enrolmentJob, keepingJob } from "@/server/rollouts/job";
import { schedulesJob } from "@/server/schedules/job";
import { weeklyPostJob } from "@/server/status/weekly-post";
import { syncJob } from "@/server/summaries/job";

export const ALL_JOBS: Job[] = [
  syncJob,
  snapshotJob,
  enrolmentJob,
  keepingJob,
  schedulesJob,
  alertsJob,
  demoJob,
  reviewsJob,
  erasureJob,
  weeklyPostJob,
];
