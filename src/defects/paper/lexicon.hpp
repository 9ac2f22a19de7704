// A user's word list for the feature set F41.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/files.hpp"

namespace threadsift::defects::paper {

// Each category with one of its terms.
using Lexicon = std::vector<std::pair<std::string, std::string>>;

// A table with the columns term and category, or the General Inquirer's, which has a column for each category.
Lexicon read_lexicon(const Path& file);

}  // namespace threadsift::defects::paper
