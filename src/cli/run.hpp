#pragma once

#include <string>
#include <vector>

namespace threadsift::cli {

// The whole program. `words` follow its name. Returns the exit status: 0 done, 1 failed, 2 wrong call, 130 interrupted.
int run(const std::vector<std::string>& words);

}  // namespace threadsift::cli
