#pragma once

#include <initializer_list>
#include <string>
#include <utility>

#include "core/temporary_folder.hpp"
#include "core/thread.hpp"

namespace threadsift::testing {

// Posts are {author, text}, and get the ids "1", "2" and so on.
Thread make_thread(std::string id, std::string title, std::initializer_list<std::pair<std::string, std::string>> posts);

}  // namespace threadsift::testing
