// Each target takes any bytes. An Error is a refusal, and fine; any other exception is a finding.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/files.hpp"

namespace threadsift {

const Path& scratch_folder();

void fuzz_index(std::string_view edits);
void fuzz_learners(std::string_view edits);

// For a target whose input is a list of changes to something sound, since random bytes would never come near that.
struct Edit {
    std::uint8_t part;
    std::uint16_t place;
    std::uint16_t value;
};

inline std::vector<Edit> edits_in(std::string_view bytes) {
    std::vector<Edit> edits;
    const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(bytes[at]); };
    const auto pair = [&](std::size_t at) { return static_cast<std::uint16_t>(byte(at) | byte(at + 1) << 8); };
    for (; bytes.size() >= 5; bytes.remove_prefix(5)) edits.push_back({byte(0), pair(1), pair(3)});
    return edits;
}

}  // namespace threadsift
