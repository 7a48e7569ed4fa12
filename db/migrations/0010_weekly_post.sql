CREATE TABLE "shadowboard"."weekly_post" (
	"singleton" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"day" text NOT NULL,
	"due_at" timestamp with time zone NOT NULL,
	"attempts" integer DEFAULT 0 NOT NULL,
	"posted_at" timestamp with time zone,
	"failure" text
);
