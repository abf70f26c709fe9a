// Counts the points of each slot. What the count was before is the point's rank within its slot.

void main() {
  uint point = firstItem + gl_GlobalInvocationID.x;
  if (point >= endItem) return;
  uint slot = slotOf(cellOf(points[point].xyz));
  cursors[point] = uvec2(slot, atomicAdd(table[slot], 1u));
}
