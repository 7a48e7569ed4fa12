import { BlockList, isIP } from "node:net";

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|\[::1\])$/;

/** Whether an address, such as `http://localhost:3000`, can only mean this machine. */
export function isLoopback(url: string): boolean {
  return URL.canParse(url) && LOOPBACK.test(new URL(url).hostname);
}

/** Loopback, private, link-local and shared (VPN) addresses, none of which the internet routes. */
const PRIVATE_ADDRESSES = new BlockList();
for (const subnet of "127.0.0.0/8 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 169.254.0.0/16 100.64.0.0/10 ::1/128 fc00::/7 fe80::/10".split(
  " ",
)) {
  const [network = "", prefix] = subnet.split("/");
  PRIVATE_ADDRESSES.addSubnet(network, Number(prefix), isIP(network) === 6 ? "ipv6" : "ipv4");
}

/** A socket's folder, a name with no dot such as a container's, or a name that public DNS cannot hold. */
const PRIVATE_NAME = /^\/|^[a-z][\w-]*$|\.(localhost|local|internal)$/i;

/** Goes by the text alone, since whoever can intercept a connection may also answer for its name. */
export function isPrivateHost(host: string): boolean {
  const version = isIP(host);
  return version ? PRIVATE_ADDRESSES.check(host, version === 6 ? "ipv6" : "ipv4") : PRIVATE_NAME.test(host);
}
