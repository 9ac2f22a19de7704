// Two passes over HTML that come before the full parser: one keeps it safe, and one spares it easy work.
#pragma once

#include <string>
#include <string_view>

#include "ingest/html/document.hpp"

namespace threadsift::ingest {

inline constexpr std::size_t deepest_markup = 400;

// The name at the start of `tag`, in lower case.
std::string tag_name(std::string_view tag);

// The parser's time grows with the square of the depth and of a tag's attributes. This drops the tags that pass
// either limit and keeps their text. It also drops control characters, and inline SVG and MathML.
std::string bounded_markup(std::string_view html, std::size_t depth);

// Parses what a Markdown renderer writes: common tags, properly nested, and the commonest entities. On anything
// that needs HTML5's rules of repair it returns false, and `document` is of no use.
bool parse_tidy_markup(std::string_view html, Document& document);

}  // namespace threadsift::ingest
