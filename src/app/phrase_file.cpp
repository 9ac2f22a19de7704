#include "app/phrase_file.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/strings.hpp"
#include "ingest/charset.hpp"
#include "ingest/unpack.hpp"

namespace threadsift::app {

std::vector<Line> read_phrase_file(const Path& file) {
    constexpr std::size_t most_bytes = std::size_t{32} << 20;
    const std::string name = file.string();
    const std::string packed = ingest::Input(name, ingest::file_source(file)).read_all(most_bytes);
    const std::string text = ingest::to_utf8(ingest::decompressed(packed, name, most_bytes));
    if (text.contains('\0')) throw Error("{} is not a text file; save it as UTF-8, with one phrase a line", name);
    std::vector<Line> lines;
    for (std::size_t begin = 0, number = 1; begin < text.size(); ++number) {
        const std::size_t end = std::min(text.find_first_of("\r\n", begin), text.size());
        if (std::string line = text.substr(begin, end - begin); !trim(line).empty())
            lines.push_back({number, std::move(line)});
        begin = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
    }
    return lines;
}

void check_phrase(const Path& file, std::size_t line, std::string_view phrase) {
    constexpr std::size_t most_bytes = 500;
    if (phrase.size() > most_bytes)
        throw Error("{}, line {}: a phrase may have at most {} bytes; give one phrase a line", file.string(), line,
                    most_bytes);
}

}  // namespace threadsift::app
