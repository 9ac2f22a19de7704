// Input past these limits is refused. Each lies far above what real forums hold.
#pragma once

#include <cstddef>

namespace threadsift::limits {

inline constexpr std::size_t post_bytes = std::size_t{16} << 20;
inline constexpr std::size_t thread_bytes = std::size_t{256} << 20;  // also the longest line of a file
inline constexpr std::size_t thread_posts = 200'000;
inline constexpr std::size_t query_bytes = std::size_t{64} << 10;
inline constexpr std::size_t json_depth = 100;
inline constexpr std::size_t json_keys = 5000;  // of one object, which takes time with the square of this

}  // namespace threadsift::limits
