-- Only summaries go, which the next sync makes again.
DELETE FROM "shadowboard"."state_summaries";--> statement-breakpoint
DELETE FROM "shadowboard"."state_sync";--> statement-breakpoint
DROP TABLE "shadowboard"."slice_parts" CASCADE;--> statement-breakpoint
DROP TABLE "shadowboard"."slices" CASCADE;--> statement-breakpoint
DROP TABLE "shadowboard"."stale_moments" CASCADE;--> statement-breakpoint
DROP TABLE "shadowboard"."sync_states" CASCADE;--> statement-breakpoint
ALTER TABLE "shadowboard"."state_summaries" DROP COLUMN "packed";--> statement-breakpoint
CREATE TABLE "shadowboard"."log_slices" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"start" double precision NOT NULL,
	"end" double precision NOT NULL,
	"messages" integer NOT NULL,
	"oldest_at" double precision NOT NULL,
	"newest_at" double precision NOT NULL,
	"checksum" double precision NOT NULL,
	"parquet" "bytea" NOT NULL,
	CONSTRAINT "log_slices_start_unique" UNIQUE("start")
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."log_sync" (
	"singleton" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"format" smallint NOT NULL,
	"unseen_ids" text,
	"revision" uuid DEFAULT gen_random_uuid() NOT NULL,
	"synced_at" timestamp with time zone,
	"failure" text,
	"checked_through" text
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."stale_slices" (
	"at" double precision PRIMARY KEY NOT NULL
);
--> statement-breakpoint
ALTER TABLE "shadowboard"."state_summaries" ADD COLUMN "summary" text NOT NULL;
