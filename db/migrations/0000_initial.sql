CREATE TABLE "shadowboard"."assignment_history" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "shadowboard"."assignment_history_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"user_id" uuid NOT NULL,
	"cohort" text,
	"phase" integer NOT NULL,
	"effective_at" timestamp with time zone NOT NULL,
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
CREATE INDEX "assignment_history_user_id_id_index" ON "shadowboard"."assignment_history" USING btree ("user_id","id");--> statement-breakpoint
CREATE INDEX "audit_entries_subject_id_index" ON "shadowboard"."audit_entries" USING btree ("subject","id");