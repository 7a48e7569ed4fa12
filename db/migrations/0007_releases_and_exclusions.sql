CREATE TABLE "shadowboard"."excluded_players" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "shadowboard"."excluded_players_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"exclusion_id" integer NOT NULL,
	"user_id" uuid NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."exclusions" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "shadowboard"."exclusions_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"starts_at" timestamp with time zone,
	"ends_at" timestamp with time zone,
	"reason" text NOT NULL,
	"author" text NOT NULL,
	"added_at" timestamp with time zone NOT NULL,
	"withdrawn_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."releases" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "shadowboard"."releases_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"name" text NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"description" text NOT NULL,
	"source" jsonb,
	"author" text NOT NULL,
	"withdrawn_at" timestamp with time zone
);
--> statement-breakpoint
ALTER TABLE "shadowboard"."excluded_players" ADD CONSTRAINT "excluded_players_exclusion_id_exclusions_id_fk" FOREIGN KEY ("exclusion_id") REFERENCES "shadowboard"."exclusions"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "excluded_players_exclusion_id_index" ON "shadowboard"."excluded_players" USING btree ("exclusion_id");--> statement-breakpoint
CREATE INDEX "excluded_players_user_id_index" ON "shadowboard"."excluded_players" USING btree ("user_id");