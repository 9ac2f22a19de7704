#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/verb.hpp"

namespace threadsift::cli {

enum class Style { people, json, csv };

struct Command {
    const app::Verb* verb = nullptr;
    Json values;
    Path workspace;
    Style style = Style::people;
    std::size_t cores = 0;  // 0: all
};

// Nothing when it has printed the help or the version. Throws a UsageError.
std::optional<Command> parse_command_line(const app::Verbs& verbs, const std::vector<std::string>& words);

}  // namespace threadsift::cli
