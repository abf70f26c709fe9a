#pragma once

namespace sphlab {

// Makes the method `gpu` work, which the search library cannot do alone. Call it before any search.
void enableGpuSearch();

}  // namespace sphlab
