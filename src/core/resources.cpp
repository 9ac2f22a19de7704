#include "core/resources.hpp"

#include <algorithm>

namespace threadsift {

std::optional<std::string_view> find_resource(std::string_view name) {
    const auto all = all_resources();
    const auto found = std::ranges::find(all, name, &Resource::name);
    return found == all.end() ? std::nullopt : std::optional(found->bytes);
}

std::vector<Resource> resources_under(std::string_view folder) {
    std::vector<Resource> found;
    std::ranges::copy_if(all_resources(), std::back_inserter(found),
                         [&](const Resource& resource) { return resource.name.starts_with(folder); });
    return found;
}

}  // namespace threadsift
