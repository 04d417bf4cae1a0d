// A short fingerprint of a text: its CRC-32, as Python's `zlib.crc32` gives it.

const TABLE = Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
  return value;
});

export function digest(text) {
  let value = ~0;
  for (const byte of new TextEncoder().encode(text)) value = (value >>> 8) ^ TABLE[(value ^ byte) & 255];
  return (~value >>> 0).toString(16);
}
