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
	"failure" text
);
--> statement-breakpoint
ALTER TABLE "shadowboard"."slice_parts" ADD CONSTRAINT "slice_parts_slice_id_slices_id_fk" FOREIGN KEY ("slice_id") REFERENCES "shadowboard"."slices"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "shadowboard"."slices" ADD CONSTRAINT "slices_time_zone_sync_states_time_zone_fk" FOREIGN KEY ("time_zone") REFERENCES "shadowboard"."sync_states"("time_zone") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "shadowboard"."stale_moments" ADD CONSTRAINT "stale_moments_time_zone_sync_states_time_zone_fk" FOREIGN KEY ("time_zone") REFERENCES "shadowboard"."sync_states"("time_zone") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "assignment_history_user_id_id_index" ON "shadowboard"."assignment_history" USING btree ("user_id","id");--> statement-breakpoint
CREATE INDEX "audit_entries_subject_id_index" ON "shadowboard"."audit_entries" USING btree ("subject","id");