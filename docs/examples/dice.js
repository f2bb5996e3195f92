// The Seeded dice of dicegames, in JavaScript. Every seed is a BigInt.
const u64 = (n) => BigInt.asUintN(64, n);

// Seeded(seed).roll(sides, ply, index): a number from 1 to sides.
export function roll(seed, sides, ply, index) {
  let z = u64(seed + 0x9e3779b97f4a7c15n * (BigInt(ply + 1) + (BigInt(index) << 32n)));
  z = u64((z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = u64((z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  return Number((z ^ (z >> 31n)) % BigInt(sides)) + 1;
}

const sha256 = (text) => crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));

// Seeded(text).seed, as a promise.
export const seedOf = async (text) => new DataView(await sha256(text)).getBigUint64(0);

// Seeded(seed).fork(label).seed, as a promise. The label is a string or a whole number.
export const fork = (seed, label) => seedOf(`${u64(seed)}/${typeof label === "string" ? "s" : "i"}${label}`);
