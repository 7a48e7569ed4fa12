CREATE TABLE "shadowboard"."schedules" (
	"phase" integer NOT NULL,
	"attempt" integer NOT NULL,
	"version" integer NOT NULL,
	"past" jsonb NOT NULL,
	"pending" jsonb NOT NULL,
	"set_by" text NOT NULL,
	"set_at" bigint NOT NULL,
	"reason" text NOT NULL,
	"waiver" jsonb,
	"share_since" bigint,
	"stopped" text,
	"approved_by" text,
	"not_before" bigint,
	"announced_for" bigint,
	"hold" jsonb,
	CONSTRAINT "schedules_phase_attempt_pk" PRIMARY KEY("phase","attempt")
);
