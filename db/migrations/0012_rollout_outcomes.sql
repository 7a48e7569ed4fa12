CREATE TABLE "shadowboard"."kept_activity" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "shadowboard"."kept_activity_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"phase" integer NOT NULL,
	"attempt" integer NOT NULL,
	"user_id" uuid NOT NULL,
	"days_in" integer NOT NULL,
	"is_earlier" boolean NOT NULL,
	"chapter" integer NOT NULL,
	"experience" text NOT NULL,
	"logged" integer NOT NULL,
	"messages" integer NOT NULL,
	"sessions" integer NOT NULL,
	"first_stamp" bigint NOT NULL,
	"last_stamp" bigint NOT NULL,
	"first_opening" bigint
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."outcomes" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "shadowboard"."outcomes_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"name" text NOT NULL,
	"definition" jsonb NOT NULL,
	CONSTRAINT "outcomes_name_unique" UNIQUE("name")
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."rollout_plans" (
	"phase" integer NOT NULL,
	"attempt" integer NOT NULL,
	"players" integer NOT NULL,
	"covered_from" double precision NOT NULL,
	CONSTRAINT "rollout_plans_phase_attempt_pk" PRIMARY KEY("phase","attempt")
);
--> statement-breakpoint
ALTER TABLE "shadowboard"."rollouts" ADD COLUMN "criteria" jsonb;--> statement-breakpoint
ALTER TABLE "shadowboard"."rollouts" ADD COLUMN "criteria_changed_at" double precision;--> statement-breakpoint
CREATE INDEX "kept_activity_user_id_index" ON "shadowboard"."kept_activity" USING btree ("user_id");