// Visits a point's candidates: once to count the near ones and sum the poly6 density, and again to
// list them. Drivers cut long shaders short, so it stops after `budget` turns, saves its place, and
// is run again.

layout(std430, binding = 4) buffer Counts { uint counts[]; };  // Their starts while listing.
layout(std430, binding = 5) buffer Densities { float densities[]; };
layout(std430, binding = 6) buffer Lists { uint entries[]; };
layout(std430, binding = 7) buffer Progress { uint unfinished; uint found[]; };

uniform float radius;
uniform uint budget;
uniform bool resumes;
uniform bool lists;
uniform uint firstEntry;  // That `entries` starts with.

void main() {
  uint self = firstItem + gl_GlobalInvocationID.x;
  if (self >= endItem) return;
  vec3 own = uintBitsToFloat(sorted[self].xyz);
  vec3 reach = vec3(radius, radius, domain.z != 0u ? 0.0 : radius);
  precise vec3 lowCorner = own - reach;
  precise vec3 highCorner = own + reach;
  ivec3 low = cellOf(lowCorner);
  uvec3 size = uvec3(cellOf(highCorner) - low) + 1u;
  // With more cells than slots or points, it is quicker to read every point once.
  bool readsAll = float(size.x) * float(size.y) * float(size.z) >= float(min(tableSize, max(pointCount, 4096u)));
  uint cellCount = readsAll ? 1u : size.x * size.y * size.z;

  uvec2 cursor = resumes ? cursors[self] : uvec2(0u);  // The cell, and how far into its slot.
  uint count = resumes ? found[self] : 0u;
  float density = resumes ? densities[self] : 0.0;
  uint start = lists ? counts[self] - firstEntry : 0u;
  for (uint turns = 0u; cursor.x < cellCount && turns < budget; ++turns) {
    ivec3 cell = low + ivec3(cursor.x % size.x, cursor.x / size.x % size.y, cursor.x / size.x / size.y);
    uint slot = slotOf(cell);
    uint begin = (readsAll ? 0u : table[slot]) + cursor.y;
    uint end = readsAll ? pointCount : table[slot + 1u];
    uint stop = min(end, begin + budget - turns);
    uint place = begin;
    for (; place < stop; ++place) {
      vec3 other = uintBitsToFloat(sorted[place].xyz);
      float share = dot(other - own, other - own) / (radius * radius);
      // A little more than the radius, since the CPU's exact test has the last word. Asking for the
      // cell keeps a slot that two cells share from counting twice.
      if (!(share < 1.001) || (!readsAll && cellOf(other) != cell)) continue;
      float rest = max(1.0 - share, 0.0);
      density += rest * rest * rest;
      if (lists) entries[start + count] = sorted[place].w;
      ++count;
    }
    turns += place - begin;
    cursor = place == end ? uvec2(cursor.x + 1u, 0u) : cursor + uvec2(0u, place - begin);
  }

  cursors[self] = cursor;
  found[self] = count;
  if (cursor.x < cellCount) unfinished = 1u;
  if (lists) return;
  counts[self] = count;
  densities[self] = density;
}
