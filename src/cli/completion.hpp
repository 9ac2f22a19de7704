#pragma once

#include <set>
#include <span>
#include <string>

#include "app/verb.hpp"

namespace threadsift::cli {

// The scripts in completions/ pass this word, then the words typed so far.
inline constexpr std::string_view completion_request = "__complete";

inline const std::set<std::string> output_formats{"table", "json", "jsonl", "csv"};

// Whether it is one of the program's own options, with its value in the next word.
bool takes_value(std::string_view word);

// The words that can follow `command`, which is empty or has a space after each word.
std::set<std::string> words_beneath(const app::Verbs& verbs, const std::string& command);

// What the last word, which may be empty, could become. With nothing, the shell offers files.
std::set<std::string> complete(const app::Verbs& verbs, std::span<const std::string> words);

}  // namespace threadsift::cli
