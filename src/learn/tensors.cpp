#include "learn/tensors.hpp"

#include <cstring>

namespace threadsift::learn {

Tensors::Tensors(std::string_view file) {
    std::uint64_t header_size = 0;
    std::memcpy(&header_size, file.data(), sizeof header_size);
    header_ = parse_json(file.substr(sizeof header_size, header_size));
    data_ = file.data() + sizeof header_size + header_size;
}

Linear Tensors::linear(const std::string& name) const {
    return {array<std::int8_t>(name + ".weights"), array(name + ".shrink"), array(name + ".step"),
            array(name + ".weight_sum"), array(name + ".bias")};
}

Norm Tensors::norm(const std::string& name) const { return {array(name + ".weight"), array(name + ".bias")}; }

}  // namespace threadsift::learn
