CREATE TABLE "shadowboard"."alert_rules" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "shadowboard"."alert_rules_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"definition" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."alert_silences" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "shadowboard"."alert_silences_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"condition" text NOT NULL,
	"until" timestamp with time zone NOT NULL,
	"reason" text NOT NULL,
	"author" text NOT NULL,
	CONSTRAINT "alert_silences_condition_unique" UNIQUE("condition")
);
