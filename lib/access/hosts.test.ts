import { expect, test } from "vitest";
import { isPrivateHost } from "./hosts";

test.each([
  ...["localhost", "127.0.0.1", "::1", "::ffff:127.0.0.1", "/var/run/postgresql"],
  ...["10.255.0.1", "172.16.0.1", "172.31.255.255", "192.168.1.9", "100.64.0.1", "fd12::1"],
  ...["postgres", "game_db-1", "host.docker.internal", "db.default.svc.cluster.local"],
])("%s is private", (host) => {
  expect(isPrivateHost(host)).toBe(true);
});

test.each([
  ...["db.example.com", "localhost.example.com", "10.0.0.1.example.com", "db.internal.example.com"],
  ...["203.0.113.7", "172.15.255.255", "172.32.0.1", "2001:db8::1", "::ffff:203.0.113.7"],
  // 203.0.113.7 again, as resolvers also read it.
  ...["3405803783", "0xcb007107", ""],
])("%s is not private", (host) => {
  expect(isPrivateHost(host)).toBe(false);
});
