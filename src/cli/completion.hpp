#pragma once

#include <set>
#include <span>
#include <string>

#include "app/verb.hpp"

namespace threadsift::cli {

// The scripts in completions/ pass this word, then the words typed so far.
inline constexpr std::string_view completion_request = "__complete";

// What the last word, which may be empty, could become. With nothing, the shell offers files.
std::set<std::string> complete(const app::Verbs& verbs, std::span<const std::string> words);

}  // namespace threadsift::cli
