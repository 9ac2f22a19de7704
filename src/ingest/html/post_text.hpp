// HTML to the text of a post. These are safe on any thread and on any input; the input must be UTF-8.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/thread.hpp"

namespace threadsift::ingest {

struct PostText {
    // The author's own words. Paragraphs are parted by a blank line, list items start with "- ", and code is in
    // Markdown fences or backticks. Signatures, link previews and scripts are left out.
    std::string text;
    std::vector<std::string> quotes;  // a quote within a quote is part of the outer one
    std::int64_t attachments = 0;     // pictures, videos and files; smileys are not counted

    bool operator==(const PostText&) const = default;
};

// Throws past the limit of a post.
PostText post_text(std::string_view html);

// Sets the post's text and quotes, and its attachments if there are any.
void set_text(Post& post, PostText text);

// For text that is escaped but holds no markup, such as a title: "a &amp;amp; <b>" gives "a &amp; <b>".
std::string decode_entities(std::string_view text);

}  // namespace threadsift::ingest
