#pragma once

#include <string>
#include <vector>

#include <ankerl/unordered_dense.h>

#include "search/draft.hpp"

namespace threadsift::search {

class SegmentWriter {
public:
    SegmentWriter(const features::WordVectors& word_vectors, bool with_vectors)
        : word_vectors_(&word_vectors), with_vectors_(with_vectors) {}

    // In order of key.
    void add(const Draft& draft);

    std::size_t threads() const { return out_.documents.size(); }
    bool full() const;

    // The bytes of the file.
    std::string finish() &&;

private:
    struct Spelling {
        std::uint32_t term;
        Word word;
    };
    // A spelling that was met lately. Unlike an entry of the map, it can be fetched ahead.
    struct Recent {
        static constexpr std::uint32_t nowhere = -1;
        Hash word = 0;
        std::uint32_t term = 0;
        std::uint32_t place = nowhere;  // in spellings_
    };
    static constexpr std::size_t recent_count = 1 << 16;
    struct Occurrence {
        std::uint32_t term;
        Posting posting;
    };

    using Counts = std::array<std::uint32_t, 3>;  // in each Field

    Spelling new_spelling(const text::Token& token, std::string_view text);
    void count(const Draft::Part& part);
    void add_postings();
    void sort_postings();
    void sort_words();

    const features::WordVectors* word_vectors_;
    bool with_vectors_;
    SegmentColumns<Owned> out_{.totals = {Totals{}}};
    ankerl::unordered_dense::map<Hash, Spelling> spellings_;
    std::vector<Recent> recent_ = std::vector<Recent>(recent_count);
    ankerl::unordered_dense::map<Hash, std::uint32_t> term_numbers_;
    std::vector<Occurrence> occurrences_;  // in order of document
    // Of the thread that is being added:
    std::vector<Counts> counts_;               // for each term of the segment
    std::vector<std::uint32_t> thread_terms_;  // each once
    std::vector<std::uint32_t> part_terms_;    // for each token of the last part
};

}  // namespace threadsift::search
