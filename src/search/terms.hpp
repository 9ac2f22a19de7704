// What counts as a term, the same for threads and for queries.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "text/passage.hpp"

namespace threadsift::search {

// The words, numbers and codes of a text, with the term to look for in `stem`. A code loses its hyphens, so that
// AB-1234 is ab1234.
std::vector<text::Token> terms_of(std::string_view text);

// The author's own words first, then what they pasted or quoted, which is where error messages are. Links are left out.
std::vector<text::Token> terms_of(text::Passage passage);

// The term of a folded word that is not taken from a text, such as two words joined.
Hash term_of(std::string_view folded);

// One bit for each letter that the word holds: a quick test of whether two spellings can be close.
std::uint32_t letters_of(std::string_view folded);

}  // namespace threadsift::search
