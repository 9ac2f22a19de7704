#include "core/temporary_folder.hpp"

#include <cerrno>
#include <cstring>

#include <unistd.h>

#include "core/error.hpp"

namespace threadsift {

TemporaryFolder::TemporaryFolder() {
    std::string name = std::filesystem::temp_directory_path() / "threadsift-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw Error("cannot make the folder {}: {}", name, std::strerror(errno));
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

}  // namespace threadsift
