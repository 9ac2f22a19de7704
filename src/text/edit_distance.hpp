#pragma once

#include <cstddef>
#include <string_view>

namespace threadsift::text {

// The fewest insertions, deletions and replacements of bytes that turn one into the other (Levenshtein).
std::size_t edit_distance(std::string_view one, std::string_view other);

// The same, where swapping two neighbours is also one edit, as it is one slip of the fingers.
std::size_t typing_distance(std::string_view one, std::string_view other);

}  // namespace threadsift::text
