/** Brings up the loopback interface, which is down in a new network namespace. Linux only. */

const AF_INET = 2;
const SOCK_DGRAM = 2;
const SIOCSIFFLAGS = 0x8914n;
const IFF_UP = 1;
const IFREQ_BYTES = 40;
const IFREQ_FLAGS_OFFSET = 16;

// This is `ip link set lo up`, for the many systems that have no iproute2.
const libc = Deno.dlopen("libc.so.6", {
  socket: { parameters: ["i32", "i32", "i32"], result: "i32" },
  ioctl: { parameters: ["i32", "u64", "buffer"], result: "i32" },
});
const ifreq = new Uint8Array(IFREQ_BYTES);
new TextEncoder().encodeInto("lo", ifreq);
new DataView(ifreq.buffer).setUint16(IFREQ_FLAGS_OFFSET, IFF_UP, true);

if (libc.symbols.ioctl(libc.symbols.socket(AF_INET, SOCK_DGRAM, 0), SIOCSIFFLAGS, ifreq) !== 0) {
  throw new Error("The loopback interface could not be brought up");
}
