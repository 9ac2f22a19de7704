// The few sentences of a solved thread that state the fix, for lists and pages to show.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/analysis.hpp"
#include "core/thread.hpp"

namespace threadsift::solved {

struct Fix {
    std::uint32_t post = 0;  // its index; 0 when the opening post was edited to hold the fix
    std::string text;        // on one line, in the author's words; empty if the post has none
};

// None unless the thread is solved.
std::optional<Fix> find_fix(const Thread& thread, const SolvedAnalysis& analysis, std::size_t most_bytes = 240);

// {"post": ID, "author": ..., "text": ...}, or null.
Json fix_json(const Thread& thread, const SolvedAnalysis& analysis);

}  // namespace threadsift::solved
