// Cues are the ideas of data/defect-cues.txt as a sentence states them. They carry a model from the forums that it
// was fitted on to other products: "cut out at 20 mph" and "stalled on the highway" are the same pair of cues.
#pragma once

#include <span>
#include <vector>

#include "text/tokens.hpp"

namespace threadsift::defects {

enum class Stance : std::uint8_t {
    stated,
    denied,    // "no smoke"
    imagined,  // "could it catch fire?", or somebody else's words
};

struct Cue {
    Hash idea;  // "smoke"_hash
    Stance stance;
    std::uint32_t first;  // tokens of the sentence
    std::uint32_t last;
};

std::vector<Cue> find_cues(std::span<const text::Token> sentence);

// Whether the idea is of something that hurts people.
bool is_harm(Hash idea);

// Whether it states that something is wrong.
bool tells_of_fault(const Cue& cue);

bool is_question(std::span<const text::Token> sentence);

// Changes with the cue file.
Hash cue_stamp();

}  // namespace threadsift::defects
