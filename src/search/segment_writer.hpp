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
    struct Occurrence {
        std::uint32_t term;
        Posting posting;
    };

    std::uint32_t count(const text::Token& token, const Draft::Part& part);
    void sort_postings();
    void sort_words();

    const features::WordVectors* word_vectors_;
    bool with_vectors_;
    SegmentColumns<Owned> out_{.totals = {Totals{}}};
    ankerl::unordered_dense::map<Hash, Spelling> spellings_;
    ankerl::unordered_dense::map<Hash, std::uint32_t> term_numbers_;
    std::vector<Occurrence> occurrences_;         // in order of document
    std::vector<std::uint32_t> last_occurrence_;  // for each term, its last position in occurrences_, plus 1
    std::size_t document_start_ = 0;              // where the current thread's occurrences start
};

}  // namespace threadsift::search
