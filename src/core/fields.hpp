// A plain struct is its own list of fields. Its JSON (field_json.hpp) and its description (shape.hpp) are read off it,
// and from the description come CSV columns, JSON Schema, and the TypeScript and Python types.
//
// A field's key is its name, less a trailing underscore: `new_` gives "new". A field may be a bool, a number, a
// string, an enum with a `names_of`, such a struct, Json, or an optional, vector, array, variant, Flat, Omittable or
// Keyed of those. Declare the struct outside any anonymous namespace.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <boost/pfr/core.hpp>
#include <boost/pfr/core_name.hpp>

#include "core/json.hpp"

namespace threadsift {

// Its fields stand among those of the struct that holds it.
template <class T>
struct Flat : T {
    using Inner = T;
    Flat() = default;
    Flat(T value) : T(std::move(value)) {}
};

// Without a value its key is left out, where an optional's would be null.
template <class T>
struct Omittable : std::optional<T> {
    using std::optional<T>::optional;
    Omittable(std::optional<T> value) : std::optional<T>(std::move(value)) {}
};

// An object whose keys are data. They keep their order.
template <class T>
struct Keyed : std::vector<std::pair<std::string, T>> {
    using Item = T;
};

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <class... Arguments, template <class...> class Template>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class T>
concept NamedEnum = std::is_enum_v<T> && requires { names_of(T{}); };

std::string_view name_of(NamedEnum auto value) { return names_of(value).at(std::to_underlying(value)); }

inline std::optional<std::string> unless_empty(std::string text) {
    return text.empty() ? std::nullopt : std::optional(std::move(text));
}

// Calls visit(key, field) for each field, in order.
template <class T>
void for_each_field(T& object, const auto& visit) {
    static constexpr auto names = boost::pfr::names_as_array<std::remove_const_t<T>>();
    boost::pfr::for_each_field(object, [&]<class Field>(Field& field, std::size_t index) {
        if constexpr (is_a<std::remove_const_t<Field>, Flat>) {
            using Inner =
                std::conditional_t<std::is_const_v<Field>, const typename Field::Inner, typename Field::Inner>;
            for_each_field(static_cast<Inner&>(field), visit);
        } else {
            const std::string_view name = names[index];
            visit(name.substr(0, name.size() - (name.ends_with('_') ? 1 : 0)), field);
        }
    });
}

// key_of(&ThreadRow::title) is "title".
template <class T, class Field>
std::string_view key_of(Field T::* member) {
    const T object{};
    std::string_view found;
    for_each_field(object, [&](std::string_view key, const auto& field) {
        if (static_cast<const void*>(&field) == &(object.*member)) found = key;
    });
    return found;
}

}  // namespace threadsift
