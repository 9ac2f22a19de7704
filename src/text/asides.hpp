#pragma once

#include <string_view>
#include <vector>

#include "text/passage.hpp"

namespace threadsift::text {

// Quotes ("> ", [quote]), code (fences, backticks, [code]) and links, in one pass over the text.
std::vector<Aside> find_asides(std::string_view text);

}  // namespace threadsift::text
