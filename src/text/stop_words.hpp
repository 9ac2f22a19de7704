#pragma once

#include "core/hash.hpp"

namespace threadsift::text {

// `word` is the hash of a folded English word.
bool is_stop_word(Hash word);

// Whether it is a common function word of German, French, Spanish, Portuguese, Italian, Dutch, Polish, Swedish,
// Turkish or Indonesian that is no English word.
bool is_foreign_stop_word(Hash word);

}  // namespace threadsift::text
