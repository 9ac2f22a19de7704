#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/json.hpp"
#include "learn/kernels.hpp"

namespace threadsift::learn {

// The arrays of a safetensors file that is built into the program. They are used where they lie, so none is loaded.
class Tensors {
public:
    explicit Tensors(std::string_view file);

    bool has(const std::string& name) const { return header_.contains(name); }

    template <class T = float>
    std::span<const T> array(const std::string& name) const {
        const auto [begin, end] = header_.at(name).at("data_offsets").get<std::pair<std::size_t, std::size_t>>();
        return {reinterpret_cast<const T*>(data_ + begin), (end - begin) / sizeof(T)};
    }

    Linear linear(const std::string& name) const;
    Norm norm(const std::string& name) const;

private:
    Json header_;
    const char* data_;
};

}  // namespace threadsift::learn
