// Standard error: notes, and on a terminal a progress bar.
#pragma once

#include <memory>
#include <string_view>

#include "core/progress.hpp"

namespace threadsift::cli {

class Messages {
public:
    Messages();
    ~Messages();

    Progress progress();
    void note(std::string_view message);

    // Before anything else is printed.
    void clear_bar();

private:
    struct Bar;

    void advance(std::string_view step, std::size_t done, std::size_t total);

    std::unique_ptr<Bar> bar_;
};

}  // namespace threadsift::cli
