// Hashes are stored in models and indexes, so they must be the same on every machine and in every release.
#pragma once

#include <cstdint>
#include <string_view>

namespace threadsift {

using Hash = std::uint64_t;

// For words. Usable at compile time: `case "fire"_hash:`.
constexpr Hash hash_word(std::string_view word) {
    Hash hash = 0xcbf29ce484222325;  // FNV-1a
    for (const char byte : word) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    return hash ^ (hash >> 32);
}

consteval Hash operator""_hash(const char* word, std::size_t size) { return hash_word({word, size}); }

// Depends on the order, so it names n-grams and conjunctions of features.
constexpr Hash combine(Hash first, Hash second) {
    const Hash hash = ((first * 0x9e3779b97f4a7c15) ^ (first >> 29) ^ second) * 0xbf58476d1ce4e5b9;
    return hash ^ (hash >> 32);
}

// For long texts and checksums.
Hash hash_bytes(std::string_view bytes);

}  // namespace threadsift
