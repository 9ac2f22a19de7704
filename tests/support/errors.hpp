#pragma once

#include <string>

#include "core/error.hpp"

namespace threadsift::testing {

// The message of the Error that `work` throws; empty when it throws none.
std::string error_of(const auto& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

}  // namespace threadsift::testing
