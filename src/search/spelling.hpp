// What a word that the forum hardly uses was meant to be. The forum's own words are the dictionary.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "search/index.hpp"

namespace threadsift::search {

// The commonest of the nearest spellings that at least `least_threads` threads use; else nothing.
std::string correct(const Index& index, std::string_view folded, float least_threads);

// The commonest words that start so and that at least `least_threads` threads use, one for each term.
std::vector<std::string> complete(const Index& index, std::string_view folded, float least_threads);

}  // namespace threadsift::search
