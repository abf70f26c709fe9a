// Puts each point at its slot's start plus its rank.

void main() {
  uint point = firstItem + gl_GlobalInvocationID.x;
  if (point >= endItem) return;
  sorted[table[cursors[point].x] + cursors[point].y] = uvec4(floatBitsToUint(points[point].xyz), point);
}
