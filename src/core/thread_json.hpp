// The thread format (docs/thread-format.md), which is also how the store keeps a thread.
#pragma once

#include <string>
#include <string_view>

#include "core/thread.hpp"

namespace threadsift {

// Throws an Error that names the key at fault. An `analysis` is left out, since it is inferred and not stated.
Thread parse_thread(std::string_view json);

std::string write_thread(const Thread& thread);

}  // namespace threadsift
