#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "store/workspace.hpp"

namespace threadsift::features {

// The words that get a vector: those that at least five threads of the workspace use, the commonest first, and then
// the other whole words of the encoder's vocabulary, which is given one word a line.
std::vector<std::string> common_words(store::Workspace& workspace, std::string_view encoder_vocabulary);

}  // namespace threadsift::features
