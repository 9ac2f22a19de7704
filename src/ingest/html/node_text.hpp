// The text of part of a parsed page.
#pragma once

#include <functional>
#include <string>

#include "ingest/html/document.hpp"
#include "ingest/html/post_text.hpp"

namespace threadsift::ingest {

// What an element within a post is.
enum class Part { words, quote, code, attachment, noise };

// By the tags and class names that forum engines use.
Part usual_part(const Node& element);

PostText post_text(const Node& body, const std::function<Part(const Node&)>& part_of = usual_part);

// All that a reader sees, on one line. `skip` leaves out elements with all that they hold.
std::string line_text(const Node& node, const std::function<bool(const Node&)>& skip = {});

// Scripts, styles and form controls.
bool is_unseen(const Node& element);

}  // namespace threadsift::ingest
