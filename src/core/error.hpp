#pragma once

#include <stdexcept>
#include <utility>

#include <fmt/format.h>

namespace threadsift {

// A failure to show to the user: what went wrong, and what to do next.
struct Error : std::runtime_error {
    template <class... Args>
    explicit Error(fmt::format_string<Args...> message, Args&&... args)
        : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

// The call itself was wrong (exit status 2, HTTP 400).
struct UsageError : Error {
    using Error::Error;
};

// The call names a thread, problem or group that does not exist (exit status 1, HTTP 404).
struct NotFound : Error {
    using Error::Error;
};

struct Interrupted : Error {
    Interrupted() : Error("interrupted; finished work is kept, so run the same command to go on") {}
};

}  // namespace threadsift
