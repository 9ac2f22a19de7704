#include "ingest/format.hpp"

namespace threadsift::ingest {

std::span<const Format> all_formats() {
    using Define = Format();
    Define thread_format;

    // The more alike a format is to any other text, the later it comes.
    static const std::vector<Format> formats{thread_format()};
    return formats;
}

}  // namespace threadsift::ingest
