// Writing a thread's rows. Imports and `forget` go through here.
#pragma once

#include <optional>
#include <string>

#include "store/threads.hpp"

namespace threadsift::store {

// A thread with all that its rows need worked out, which any thread of execution can do.
struct PreparedThread {
    Thread thread;
    std::string json;
    Hash content = 0;
    std::optional<Seconds> opened;
    std::optional<Seconds> last_post;
};

// Throws when the thread passes a limit.
PreparedThread prepare_thread(Thread thread);

// Adds the thread, or replaces the one at `key`, and marks it for analysis.
ThreadKey write_thread_rows(Workspace& workspace, std::optional<ThreadKey> key, const PreparedThread& prepared);

}  // namespace threadsift::store
