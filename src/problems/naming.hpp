// Names and quotes for a problem, in its reports' own words.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "problems/centre.hpp"

namespace threadsift::problems {

// Naming reads this many of a problem's most typical threads.
inline constexpr std::size_t naming_threads = 40;

// Short phrases of the titles and first sentences, the best name first: it has the terms that weigh most in the
// centre, says what goes wrong, stands on its own, and is what several people wrote. Never empty.
std::vector<std::string> propose_names(const Centre& centre, std::span<const store::StoredThread> threads);

// The same for names that say the same: "Oil leak" and "Leaking oil".
Hash name_key(std::string_view name);

// The sentence of the opening post that says most of what the centre holds; failing that, the title.
std::string typical_sentence(const Centre& centre, const store::StoredThread& stored);

}  // namespace threadsift::problems
