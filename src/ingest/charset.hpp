// Bytes to UTF-8, by ICU. Bytes that are not valid in their character set become U+FFFD.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace threadsift::ingest {

// A byte-order mark decides, and is dropped. Next, bytes that are valid UTF-8 are taken as that, since pages and
// mails often declare one character set and are stored in another. Next comes `declared`, and last Windows-1252.
std::string to_utf8(std::string_view bytes, std::string_view declared = {});

// For a stream in a known character set. A character may lie across two pieces.
class Utf8Converter {
public:
    // Takes ICU's names: "UTF-16" follows the byte-order mark and drops it. Throws when the name is unknown.
    explicit Utf8Converter(std::string_view charset);
    ~Utf8Converter();

    void append(std::string_view piece, bool last, std::string& text);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace threadsift::ingest
