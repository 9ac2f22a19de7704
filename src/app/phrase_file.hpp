#pragma once

#include <string>
#include <vector>

#include "core/files.hpp"

namespace threadsift::app {

struct Line {
    std::size_t number;
    std::string text;
};

// The lines that are not blank, without their endings. The file may be compressed; "-" is standard input.
std::vector<Line> read_phrase_file(const Path& file);

// Throws, naming the line, when a phrase is too long to be one.
void check_phrase(const Path& file, std::size_t line, std::string_view phrase);

}  // namespace threadsift::app
