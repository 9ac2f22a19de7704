#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace threadsift {

// Where a long job reports. Both calls come from the thread that started the job; the defaults are silent.
struct Progress {
    std::function<void(std::string_view message)> note = [](std::string_view) {};
    // A total of 0 means that it is not known.
    std::function<void(std::string_view step, std::size_t done, std::size_t total)> advance =
        [](std::string_view, std::size_t, std::size_t) {};
};

// Safe in a signal handler.
void request_interrupt();
bool is_interrupted();

// Throws Interrupted after a request. parallel_for and the store's loops call it; other long loops must too.
void throw_if_interrupted();

}  // namespace threadsift
