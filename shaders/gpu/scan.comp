// One level of an exclusive prefix sum. Each work group sums its own values and hands its total up.
// Once the totals have been summed in the same way, a second run adds them back.

layout(std430, binding = 4) buffer Values { uint values[]; };
layout(std430, binding = 5) buffer Totals { uint totals[]; };

uniform bool addsBack;
uniform uint valueCount;

const uint kEach = 8u;  // Values for an invocation.
shared uint sums[256];

void main() {
  uint item = firstItem + gl_GlobalInvocationID.x;
  uint first = kEach * item;
  uint end = min(first + kEach, valueCount);
  uint lane = gl_LocalInvocationID.x;
  if (addsBack) {
    for (uint k = first; k < end; ++k) values[k] += totals[item / 256u];
  } else {
    uint own = 0u;
    for (uint k = first; k < end; ++k) own += values[k];
    uint sum = own;
    for (uint distance = 1u; distance < 256u; distance *= 2u) {
      sums[lane] = sum;
      barrier();
      if (lane >= distance) sum += sums[lane - distance];
      barrier();
    }
    if (lane == 255u) totals[item / 256u] = sum;
    sum -= own;
    for (uint k = first; k < end; ++k) {
      uint value = values[k];
      values[k] = sum;
      sum += value;
    }
  }
}
