#version 430 core
// The start of every compute shader of the search: its buffers, and cell to slot as on the CPU.

layout(local_size_x = 256) in;

layout(std430, binding = 0) buffer Points { vec4 points[]; };
layout(std430, binding = 1) buffer Table { uint table[]; };  // Counts, then starts.
layout(std430, binding = 2) buffer Cursors { uvec2 cursors[]; };
layout(std430, binding = 3) buffer Sorted { uvec4 sorted[]; };  // A position's bits, and its index.

uniform uint firstItem;  // Of this dispatch.
uniform uint endItem;
uniform uint pointCount;
uniform float inverseWidth;
uniform uint tableSize;
uniform uint hashRow;  // Of kHashFunctions.
uniform bool addsX;
uniform uvec3 domain;  // Width and height in cells, and whether it is flat.
uniform uvec3 multipliers;  // Of the custom hash.
uniform bool addsProducts;

ivec3 cellOf(vec3 point) {
  precise vec3 scaled = point * inverseWidth;
  return ivec3(floor(clamp(scaled, -1073741824.0, 1073741824.0)));
}

uint everySecondBit(uint x) {
  x &= 0xFFFFu;
  x = (x | x << 8) & 0x00FF00FFu;
  x = (x | x << 4) & 0x0F0F0F0Fu;
  x = (x | x << 2) & 0x33333333u;
  return (x | x << 1) & 0x55555555u;
}

uint everyThirdBit(uint x) {
  x &= 0x7FFu;
  x = (x | x << 16) & 0x070000FFu;
  x = (x | x << 8) & 0x0700F00Fu;
  x = (x | x << 4) & 0x430C30C3u;
  return (x | x << 2) & 0x49249249u;
}

// One for each row of kHashFunctions, under its name. The program writes hashOf, which calls them
// all, so one that is missing fails to compile.
uint rowsHash(uvec3 c) { return c.x + 2657355635u * c.y + 1795541443u * c.z; }
uint teschnerHash(uvec3 c) { return 73856093u * c.x ^ 19349663u * c.y ^ 83492791u * c.z; }
uint mullerHash(uvec3 c) { return 92837111u * c.x ^ 689287499u * c.y ^ 283923481u * c.z; }
uint linearHash(uvec3 c) { return c.x + domain.x * (c.y + domain.y * c.z); }
uint bitpackHash(uvec3 c) { return (c.x & 1023u) | (c.y & 1023u) << 10 | (c.z & 1023u) << 20; }
uint mortonHash(uvec3 c) {
  if (domain.z != 0u) return everySecondBit(c.x) | everySecondBit(c.y) << 1;
  return everyThirdBit(c.x) | everyThirdBit(c.y) << 1 | everyThirdBit(c.z) << 2;
}
uint sumHash(uvec3 c) { return c.x + c.y + c.z; }
uint customHash(uvec3 c) {
  c *= multipliers;
  return addsProducts ? c.x + c.y + c.z : c.x ^ c.y ^ c.z;
}

uint hashOf(uvec3 c);

uint slotOf(ivec3 cell) {
  if ((tableSize & (tableSize - 1u)) == 0u) return hashOf(uvec3(cell)) & (tableSize - 1u);
  if (!addsX) return hashOf(uvec3(cell)) % tableSize;
  // GLSL leaves % undefined for negative numbers.
  uint x = cell.x < 0 ? tableSize - 1u - uint(~cell.x) % tableSize : uint(cell.x) % tableSize;
  return (hashOf(uvec3(0, cell.yz)) % tableSize + x) % tableSize;
}
