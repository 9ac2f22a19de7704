// Phrases that show what a post does, such as "did the trick" and "no luck". They are listed in data/solved/cues.txt.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "text/passage.hpp"

namespace threadsift::solved {

enum class Cue : std::uint8_t {
    thanks,
    praise,
    fixed,
    cause,
    understood,
    will_try,
    failed,
    returned,
    same,
    withdrawn,
    asks,
    probes,
    advises,
    explains,
    guesses,
    defers,
    chat,
    agrees,
    objects,
    but,
    edit,
    acted,
    hoped,  // `fixed` or `returned` in a question, a wish or a condition
};
inline constexpr std::size_t cue_count = static_cast<std::size_t>(Cue::hoped) + 1;

// The tokens [first, last) of a passage.
struct CueMatch {
    Cue cue;
    std::uint32_t first;
    std::uint32_t last;
};

// In order, and never overlapping.
std::vector<CueMatch> find_cues(const text::Passage& passage);

bool is_question(const text::Passage& passage, text::Sentence sentence);

}  // namespace threadsift::solved
