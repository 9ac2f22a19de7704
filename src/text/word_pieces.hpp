// BERT's uncased tokenizer: lower case, no accents, split at punctuation, then the longest known pieces.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <ankerl/unordered_dense.h>

#include "text/encoder.hpp"

namespace threadsift::text {

class WordPieces {
public:
    // One piece a line; its id is its line number, from 0.
    explicit WordPieces(std::string vocabulary);
    WordPieces(const WordPieces&) = delete;

    std::int32_t id_of(std::string_view piece) const { return ids_.at(piece); }

    // The first `most` pieces. A user's "[SEP]" is ordinary text.
    std::vector<Piece> split(std::string_view text, std::size_t most) const;

private:
    struct Word;
    void add_pieces(const Word& word, std::vector<Piece>& pieces) const;

    std::string vocabulary_;
    ankerl::unordered_dense::map<std::string_view, std::int32_t> ids_;
};

}  // namespace threadsift::text
