CREATE TABLE "shadowboard"."signal_intake" (
	"singleton" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"minute" timestamp with time zone NOT NULL,
	"batches" integer NOT NULL,
	"rows" integer NOT NULL,
	"shown_through" bigint,
	"due_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."signals" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "shadowboard"."signals_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"name" text NOT NULL,
	"value" double precision NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"user_id" uuid
);
--> statement-breakpoint
CREATE INDEX "signals_name_at_index" ON "shadowboard"."signals" USING btree ("name","at");--> statement-breakpoint
CREATE INDEX "signals_user_id_index" ON "shadowboard"."signals" USING btree ("user_id");