#pragma once

#include <string>
#include <string_view>

#include "core/analysis.hpp"
#include "core/thread.hpp"

namespace threadsift {

// The stored form, which loses nothing.
std::string pack_analysis(const Analysis& analysis);
Analysis unpack_analysis(std::string_view packed);

// Its text, its post's id (null for the title), and its offsets in characters.
Json export_excerpt(const Thread& thread, const Excerpt& excerpt);

// The thread in the thread format, with `analysis` on it and on each post when there is one.
Json export_thread(const Thread& thread, const std::optional<Analysis>& analysis);

}  // namespace threadsift
