CREATE TABLE "shadowboard"."log_only_players" (
	"user_id" uuid PRIMARY KEY NOT NULL,
	"last_message_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shadowboard"."vanished_players" (
	"user_id" uuid PRIMARY KEY NOT NULL,
	"vanished_at" timestamp with time zone NOT NULL,
	"erasure" text NOT NULL,
	"returned_at" timestamp with time zone
);
--> statement-breakpoint
ALTER TABLE "shadowboard"."alert_messages" DROP CONSTRAINT "alert_messages_alertId_event_unique";--> statement-breakpoint
ALTER TABLE "shadowboard"."alert_messages" ADD COLUMN "superseded" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "shadowboard"."alerts" ADD COLUMN "limit_changed" boolean DEFAULT false NOT NULL;--> statement-breakpoint
CREATE UNIQUE INDEX "alert_messages_alert_id_event_index" ON "shadowboard"."alert_messages" USING btree ("alert_id","event") WHERE not "shadowboard"."alert_messages"."superseded";