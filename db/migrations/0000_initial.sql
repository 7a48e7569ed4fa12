CREATE TABLE "shadowboard"."cookie_secret" (
	"singleton" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"secret" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."password_attempts" (
	"email_digest" text NOT NULL,
	"address" text NOT NULL,
	"at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."tokens" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "shadowboard"."tokens_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"digest" text NOT NULL,
	"name" text NOT NULL,
	"role" text NOT NULL,
	"created_by" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "tokens_digest_unique" UNIQUE("digest")
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."alert_check" (
	"singleton" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"readings" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."alert_messages" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "shadowboard"."alert_messages_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"alert_id" bigint NOT NULL,
	"event" text NOT NULL,
	"state" text DEFAULT 'pending' NOT NULL,
	"attempts" integer DEFAULT 0 NOT NULL,
	"due_at" timestamp with time zone NOT NULL,
	"failure" text,
	CONSTRAINT "alert_messages_alertId_event_unique" UNIQUE("alert_id","event")
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."alert_webhook" (
	"singleton" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"url" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."alerts" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "shadowboard"."alerts_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"condition" text NOT NULL,
	"level" text NOT NULL,
	"title" text NOT NULL,
	"detail" text NOT NULL,
	"href" text NOT NULL,
	"fired_at" timestamp with time zone NOT NULL,
	"recovered_at" timestamp with time zone,
	"recovery" text
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."assignment_history" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "shadowboard"."assignment_history_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"user_id" uuid NOT NULL,
	"cohort" text,
	"phase" integer NOT NULL,
	"effective_at" timestamp with time zone NOT NULL,
	"assigned_at" timestamp with time zone,
	"recorded_at" timestamp with time zone DEFAULT now() NOT NULL,
	"source" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."audit_entries" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "shadowboard"."audit_entries_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"at" timestamp with time zone DEFAULT now() NOT NULL,
	"actor" text NOT NULL,
	"action" text NOT NULL,
	"subject" text NOT NULL,
	"reason" text NOT NULL,
	"before" jsonb,
	"after" jsonb,
	"idempotency_key" text,
	CONSTRAINT "audit_entries_idempotencyKey_unique" UNIQUE("idempotency_key")
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."dataset" (
	"singleton" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"origin" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."decision_records" (
	"id" uuid PRIMARY KEY NOT NULL,
	"gate" smallint NOT NULL,
	"signed_at" timestamp with time zone NOT NULL,
	"document" text NOT NULL,
	"digest" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."gate_entries" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "shadowboard"."gate_entries_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"at" timestamp with time zone NOT NULL,
	"actor" text NOT NULL,
	"criterion" text NOT NULL,
	"value" double precision,
	"note" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."limit_revisions" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "shadowboard"."limit_revisions_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"at" timestamp with time zone NOT NULL,
	"actor" text NOT NULL,
	"reason" text NOT NULL,
	"limits" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."demo_clock" (
	"singleton" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"launched_at" bigint NOT NULL,
	"played_until" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."demo_players" (
	"user_id" uuid PRIMARY KEY NOT NULL,
	"next_at" bigint,
	"progress" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."health_scan" (
	"singleton" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"scan" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."import_receipts" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "shadowboard"."import_receipts_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"at" timestamp with time zone DEFAULT now() NOT NULL,
	"actor" text NOT NULL,
	"game_table" text NOT NULL,
	"file_name" text NOT NULL,
	"digest" text NOT NULL,
	"outcomes" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."note_revisions" (
	"note_id" integer NOT NULL,
	"revision" integer NOT NULL,
	"text" text NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"withdrawn" boolean NOT NULL,
	"author" text NOT NULL,
	"written_at" timestamp with time zone NOT NULL,
	CONSTRAINT "note_revisions_note_id_revision_pk" PRIMARY KEY("note_id","revision")
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."notes" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "shadowboard"."notes_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"user_id" uuid
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."credentials" (
	"id" text PRIMARY KEY NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL,
	"person_id" text NOT NULL,
	"account_id" text NOT NULL,
	"provider_id" text NOT NULL,
	"password" text,
	"access_token" text,
	"refresh_token" text,
	"id_token" text,
	"access_token_expires_at" timestamp with time zone,
	"refresh_token_expires_at" timestamp with time zone,
	"scope" text
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."one_time_links" (
	"id" text PRIMARY KEY NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL,
	"identifier" text NOT NULL,
	"value" text NOT NULL,
	"expires_at" timestamp with time zone NOT NULL,
	CONSTRAINT "one_time_links_identifier_unique" UNIQUE("identifier")
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."people" (
	"id" text PRIMARY KEY NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL,
	"email" text NOT NULL,
	"role" text NOT NULL,
	"name" text NOT NULL,
	"email_verified" boolean NOT NULL,
	"image" text,
	CONSTRAINT "people_email_unique" UNIQUE("email")
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."sign_ins" (
	"id" text PRIMARY KEY NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL,
	"person_id" text NOT NULL,
	"token" text NOT NULL,
	"expires_at" timestamp with time zone NOT NULL,
	"ip_address" text,
	"user_agent" text,
	CONSTRAINT "sign_ins_token_unique" UNIQUE("token")
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."population_snapshots" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "shadowboard"."population_snapshots_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"taken_at" timestamp with time zone NOT NULL,
	"cells" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."state_summaries" (
	"user_id" uuid PRIMARY KEY NOT NULL,
	"key" integer NOT NULL,
	"row_version" bigint NOT NULL,
	"format" smallint NOT NULL,
	"revision" bigint GENERATED BY DEFAULT AS IDENTITY (sequence name "shadowboard"."state_summaries_revision_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"packed" "bytea" NOT NULL,
	CONSTRAINT "state_summaries_revision_unique" UNIQUE("revision")
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."state_sync" (
	"singleton" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"looked_at" timestamp with time zone NOT NULL,
	"audited_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."review_cases" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "shadowboard"."review_cases_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"user_id" uuid NOT NULL,
	"chapter" smallint NOT NULL,
	"queued_at" timestamp with time zone NOT NULL,
	"facts" jsonb NOT NULL,
	"messages" jsonb NOT NULL,
	"state" jsonb
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."review_picks" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "shadowboard"."review_picks_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"case_id" integer NOT NULL,
	"reason" text NOT NULL,
	CONSTRAINT "review_picks_caseId_reason_unique" UNIQUE("case_id","reason")
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."review_ratings" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "shadowboard"."review_ratings_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"case_id" integer NOT NULL,
	"reviewer_id" text NOT NULL,
	"reviewer" text NOT NULL,
	"lead" boolean NOT NULL,
	"rating" smallint NOT NULL,
	"comment" text NOT NULL,
	"at" timestamp with time zone NOT NULL,
	CONSTRAINT "rating_range" CHECK ("shadowboard"."review_ratings"."rating" between 1 and 3)
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."review_retirements" (
	"case_id" integer PRIMARY KEY NOT NULL,
	"correction" text NOT NULL,
	"at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."frozen_results" (
	"phase" integer NOT NULL,
	"attempt" integer NOT NULL,
	"frozen_at" timestamp with time zone DEFAULT now() NOT NULL,
	"measurements" json NOT NULL,
	CONSTRAINT "frozen_results_phase_attempt_pk" PRIMARY KEY("phase","attempt")
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."rollouts" (
	"phase" integer NOT NULL,
	"attempt" integer NOT NULL,
	"version" integer NOT NULL,
	"origin" text NOT NULL,
	"status" text NOT NULL,
	"hypothesis" text NOT NULL,
	"salt" text NOT NULL,
	"splits" jsonb NOT NULL,
	"eligibility" jsonb NOT NULL,
	"percentage" double precision NOT NULL,
	"auto_rollback" boolean NOT NULL,
	"started_at" timestamp with time zone,
	"ended_at" timestamp with time zone,
	"after_entry" bigint NOT NULL,
	"last_entry" bigint,
	CONSTRAINT "rollouts_phase_attempt_pk" PRIMARY KEY("phase","attempt")
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."state_backups" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "shadowboard"."state_backups_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"user_id" uuid NOT NULL,
	"at" timestamp with time zone DEFAULT now() NOT NULL,
	"actor" text NOT NULL,
	"reason" text NOT NULL,
	"version" integer NOT NULL,
	"document" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."players" (
	"key" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "shadowboard"."players_key_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"user_id" uuid NOT NULL,
	CONSTRAINT "players_userId_unique" UNIQUE("user_id")
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."slice_parts" (
	"slice_id" uuid NOT NULL,
	"name" text NOT NULL,
	"packed" "bytea" NOT NULL,
	CONSTRAINT "slice_parts_slice_id_name_pk" PRIMARY KEY("slice_id","name")
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."slices" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"time_zone" text NOT NULL,
	"start" double precision NOT NULL,
	"end" double precision NOT NULL,
	"cohorts" text[] NOT NULL,
	"messages" integer NOT NULL,
	"player_slots" integer NOT NULL,
	"oldest_at" double precision NOT NULL,
	"newest_at" double precision NOT NULL,
	"checksum" double precision NOT NULL,
	CONSTRAINT "slices_timeZone_start_unique" UNIQUE("time_zone","start")
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."stale_moments" (
	"time_zone" text NOT NULL,
	"at" double precision NOT NULL,
	CONSTRAINT "stale_moments_time_zone_at_pk" PRIMARY KEY("time_zone","at")
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."sync_states" (
	"time_zone" text PRIMARY KEY NOT NULL,
	"format" smallint NOT NULL,
	"unseen_ids" text DEFAULT '{}' NOT NULL,
	"history_id" bigint DEFAULT 0 NOT NULL,
	"revision" bigint DEFAULT 0 NOT NULL,
	"used_at" timestamp with time zone DEFAULT now() NOT NULL,
	"synced_at" timestamp with time zone,
	"failure" text,
	"quiet_seal" text
);
--> statement-breakpoint
ALTER TABLE "shadowboard"."alert_messages" ADD CONSTRAINT "alert_messages_alert_id_alerts_id_fk" FOREIGN KEY ("alert_id") REFERENCES "shadowboard"."alerts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "shadowboard"."note_revisions" ADD CONSTRAINT "note_revisions_note_id_notes_id_fk" FOREIGN KEY ("note_id") REFERENCES "shadowboard"."notes"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "shadowboard"."credentials" ADD CONSTRAINT "credentials_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "shadowboard"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "shadowboard"."sign_ins" ADD CONSTRAINT "sign_ins_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "shadowboard"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "shadowboard"."review_picks" ADD CONSTRAINT "review_picks_case_id_review_cases_id_fk" FOREIGN KEY ("case_id") REFERENCES "shadowboard"."review_cases"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "shadowboard"."review_ratings" ADD CONSTRAINT "review_ratings_case_id_review_cases_id_fk" FOREIGN KEY ("case_id") REFERENCES "shadowboard"."review_cases"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "shadowboard"."review_retirements" ADD CONSTRAINT "review_retirements_case_id_review_cases_id_fk" FOREIGN KEY ("case_id") REFERENCES "shadowboard"."review_cases"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "shadowboard"."frozen_results" ADD CONSTRAINT "frozen_results_phase_attempt_rollouts_phase_attempt_fk" FOREIGN KEY ("phase","attempt") REFERENCES "shadowboard"."rollouts"("phase","attempt") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "shadowboard"."slice_parts" ADD CONSTRAINT "slice_parts_slice_id_slices_id_fk" FOREIGN KEY ("slice_id") REFERENCES "shadowboard"."slices"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "shadowboard"."slices" ADD CONSTRAINT "slices_time_zone_sync_states_time_zone_fk" FOREIGN KEY ("time_zone") REFERENCES "shadowboard"."sync_states"("time_zone") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "shadowboard"."stale_moments" ADD CONSTRAINT "stale_moments_time_zone_sync_states_time_zone_fk" FOREIGN KEY ("time_zone") REFERENCES "shadowboard"."sync_states"("time_zone") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "alerts_condition_index" ON "shadowboard"."alerts" USING btree ("condition") WHERE "shadowboard"."alerts"."recovered_at" is null;--> statement-breakpoint
CREATE INDEX "assignment_history_user_id_id_index" ON "shadowboard"."assignment_history" USING btree ("user_id","id");--> statement-breakpoint
CREATE INDEX "audit_entries_subject_id_index" ON "shadowboard"."audit_entries" USING btree ("subject","id");--> statement-breakpoint
CREATE INDEX "decision_records_gate_signed_at_index" ON "shadowboard"."decision_records" USING btree ("gate","signed_at");--> statement-breakpoint
CREATE INDEX "demo_players_next_at_index" ON "shadowboard"."demo_players" USING btree ("next_at");--> statement-breakpoint
CREATE INDEX "notes_user_id_index" ON "shadowboard"."notes" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "review_cases_user_id_index" ON "shadowboard"."review_cases" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "review_ratings_case_id_index" ON "shadowboard"."review_ratings" USING btree ("case_id");--> statement-breakpoint
CREATE INDEX "state_backups_user_id_id_index" ON "shadowboard"."state_backups" USING btree ("user_id","id");