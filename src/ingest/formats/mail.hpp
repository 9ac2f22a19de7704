// One mail: RFC 5322 headers and a MIME body.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace threadsift::ingest {

struct MailBody {
    std::string text;  // UTF-8
    bool is_html = false;
    std::int64_t attachments = 0;
};

class Mail {
public:
    // Views `message`, whose lines end in "\n".
    explicit Mail(std::string_view message);

    // On one line, in UTF-8, with its encoded words decoded; empty when absent. `name` is in lower case.
    std::string header(std::string_view name) const;

    // The plain text, or the HTML where there is none.
    MailBody body() const;

private:
    std::string_view raw_header(std::string_view name) const;
    std::string parameter(std::string_view header, std::string_view name) const;
    void collect(std::size_t depth, std::string& plain, std::string& html, std::int64_t& attachments) const;

    std::vector<std::string_view> headers_;
    std::string_view body_;
};

}  // namespace threadsift::ingest
