// How one forum uses its words. It gives a meaning to jargon that no shipped vector knows.
#pragma once

#include <array>
#include <span>
#include <vector>

#include <ankerl/unordered_dense.h>

#include "features/word_vectors.hpp"
#include "store/workspace.hpp"

namespace threadsift::features {

// The own words of an even sample of the threads, a bounded number in all. A punctuation token ends each post.
std::vector<std::vector<text::Token>> sample_threads(store::Workspace& workspace);

// All arguments are stems.
class ForumWords {
public:
    ForumWords(std::span<const std::vector<text::Token>> threads, const WordVectors& vectors);

    std::uint32_t count(Hash stem) const;
    // How often the one comes right before the other.
    std::uint32_t count(Hash first, Hash second) const;
    // Whether people set the two against each other, as in "intake and exhaust": then they are two things.
    bool are_contrasted(Hash one, Hash other) const;

    // The mean meaning of the words around it. Its length nears 1 as the forum says more; empty if it says nothing.
    std::span<const float> context(Hash stem) const;

private:
    struct Entry {
        std::uint32_t count = 0;
        std::optional<std::uint32_t> rank;
        std::array<float, WordVectors::size> context{};
    };

    void count_pairs(std::span<const text::Token> tokens);
    void add_contexts(std::span<const std::vector<text::Token>> threads, const WordVectors& vectors);

    ankerl::unordered_dense::map<Hash, Entry> entries_;
    ankerl::unordered_dense::map<Hash, std::uint32_t> pairs_;
    ankerl::unordered_dense::map<Hash, std::uint32_t> contrasts_;
};

}  // namespace threadsift::features
