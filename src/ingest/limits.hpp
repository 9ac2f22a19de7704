// Packed input past these limits is refused. Forum text packs to between a third and a twentieth of its size.
#pragma once

#include <cstddef>

namespace threadsift::limits {

// A file may unpack to `unpacked_allowance` bytes plus `unpacked_ratio` times its own size.
inline constexpr std::size_t unpacked_allowance = std::size_t{512} << 20;
inline constexpr std::size_t unpacked_ratio = 200;
// Archives and compression within one another; a .tar.gz is two.
inline constexpr std::size_t packing_depth = 5;
// A workbook's distinct texts, which are held in memory. A sheet has at most a million rows.
inline constexpr std::size_t workbook_strings = 10'000'000;
// The parts of a mail within one another.
inline constexpr std::size_t mail_depth = 20;

}  // namespace threadsift::limits
