#pragma once

#include <string>
#include <vector>

namespace sphlab::test {

// Drops files of the working directory on the window that has the keyboard, as a file manager does.
void dropFiles(const std::vector<std::string>& names);

}  // namespace sphlab::test
