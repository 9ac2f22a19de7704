// One thread, read and ready to be added to a segment. Drafts are made on all cores.
#pragma once

#include <string>
#include <vector>

#include "search/segment.hpp"
#include "store/threads.hpp"
#include "text/tokens.hpp"

namespace threadsift::search {

enum class Field : std::uint8_t { title, opening, replies };

struct Draft {
    struct Part {
        Field field;
        std::string_view text;  // points into the thread
        std::vector<text::Token> terms;
    };

    Document document{};      // without its positions in the segment
    std::vector<Part> parts;  // the title, the opening post, then the rest
    std::string title;        // folded
    std::vector<PostRecord> posts;
    std::vector<std::int8_t> vector;
};

Draft draft_of(const store::StoredThread& stored);

// The folded terms with one space between them, cut to the length of a long title.
std::string folded_title(std::string_view text, std::span<const text::Token> terms);

}  // namespace threadsift::search
