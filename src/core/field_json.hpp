// The types of fields.hpp to JSON and back.
#pragma once

#include <algorithm>
#include <ranges>
#include <variant>

#include "core/error.hpp"
#include "core/fields.hpp"

namespace threadsift {

// It does not look whether the key is there already.
void append_member(Json& object, std::string_view key, Json value);

template <class T>
Json json_of(const T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::same_as<T, Json>) {
        return value;
    } else if constexpr (std::convertible_to<T, std::string_view>) {
        return std::string_view(value);
    } else if constexpr (NamedEnum<T>) {
        return name_of(value);
    } else if constexpr (is_a<T, std::optional> || is_a<T, Omittable>) {
        return value ? json_of(*value) : Json();
    } else if constexpr (is_a<T, std::variant>) {
        return std::visit([](const auto& held) { return json_of(held); }, value);
    } else if constexpr (is_a<T, Keyed>) {
        Json object = Json::object();
        for (const auto& [key, item] : value) append_member(object, key, json_of(item));
        return object;
    } else if constexpr (std::ranges::range<T>) {
        Json list = Json::array();
        for (const auto& item : value) list.push_back(json_of(item));
        return list;
    } else {
        Json object = Json::object();
        for_each_field(value, [&]<class Field>(std::string_view key, const Field& field) {
            if constexpr (is_a<Field, Omittable>) {
                if (!field) return;
            }
            append_member(object, key, json_of(field));
        });
        return object;
    }
}

// For what the program itself has stored. A field without a key keeps its default.
template <class T>
T read_json(const Json& json) {
    if constexpr (std::is_arithmetic_v<T> || std::same_as<T, Json> || std::same_as<T, std::string>) {
        return json.get<T>();
    } else if constexpr (NamedEnum<T>) {
        const auto& names = names_of(T{});
        const auto found = std::ranges::find(names, json.get<std::string>());
        if (found == names.end()) throw Error("the stored value {} is unknown to this version", dump(json));
        return static_cast<T>(found - names.begin());
    } else if constexpr (is_a<T, std::optional> || is_a<T, Omittable>) {
        return json.is_null() ? T() : T(read_json<typename T::value_type>(json));
    } else if constexpr (is_a<T, Keyed>) {
        T object;
        for (const auto& [key, item] : json.items()) object.emplace_back(key, read_json<typename T::Item>(item));
        return object;
    } else if constexpr (is_a<T, std::vector>) {
        T list;
        for (const Json& item : json) list.push_back(read_json<typename T::value_type>(item));
        return list;
    } else {
        T object{};
        for_each_field(object, [&]<class Field>(std::string_view key, Field& field) {
            if (json.contains(key)) field = read_json<Field>(member(json, key));
        });
        return object;
    }
}

}  // namespace threadsift
