#pragma once

#include <string_view>

#include "ingest/html/post_text.hpp"

namespace threadsift::ingest {

// Parts a plain mail into its author's words and its quotes. Signatures and what a list adds are left out.
PostText mail_text(std::string_view body);

}  // namespace threadsift::ingest
