#pragma once

#include <cstdint>
#include <string_view>

namespace threadsift::text {

// The fewest insertions, deletions and replacements of bytes that turn one into the other (Levenshtein).
std::size_t edit_distance(std::string_view one, std::string_view other);

// The same, where swapping two neighbours is also one edit, as it is one slip of the fingers. Where it is over
// `most`, any number over `most` may stand for it.
std::size_t typing_distance(std::string_view one, std::string_view other, std::size_t most = SIZE_MAX);

}  // namespace threadsift::text
