#include "ingest/formats/mail_text.hpp"

#include <span>

#include <fmt/ranges.h>
#include <re2/re2.h>

#include "core/strings.hpp"

namespace threadsift::ingest {
namespace {

using Lines = std::span<const std::string_view>;

std::string_view line_at(Lines lines, std::size_t at) { return at < lines.size() ? trim(lines[at]) : ""; }

bool is_quoted(std::string_view line) { return trim(line).starts_with('>'); }

// Outlook and its like put the whole earlier mail below a few of its headers, with no ">".
bool starts_earlier_mail(Lines lines) {
    static const RE2 rule(
        "(?i)-{2,} ?(original message|forwarded message|ursprüngliche nachricht|message d'origine) ?-{2,}");
    static const RE2 from(R"(\*?(From|Von|De|Van) ?:.*)");
    static const RE2 sent(R"(\*?(Sent|Date|Gesendet|Envoyé|Enviado( el)?|Verzonden) ?:.*)");
    const std::string_view line = trim(lines.front());
    return (line.starts_with("--") && RE2::FullMatch(line, rule)) ||
           (line.contains(':') && RE2::FullMatch(line, from) && RE2::FullMatch(line_at(lines, 1), sent));
}

// The signature's own mark, Mailman's footer, or Pipermail's notes on what it removed.
bool starts_signature(Lines lines) {
    const std::string_view line = trim(lines.front());
    return (line == "--" && lines.front().starts_with("-- ")) || line.starts_with("-------------- next part") ||
           (line.starts_with("________") && (line_at(lines, 1).contains("mailing list") ||
                                             starts_earlier_mail(lines.subspan(lines.size() > 1 ? 1 : 0))));
}

bool is_added_by_software(std::string_view line) {
    static const RE2 added(R"(\[\[alternative HTML version deleted\]\]|Sent from my \w+( \w+)?\.?)");
    return (line.starts_with("[[") || line.starts_with("Sent")) && RE2::FullMatch(line, added);
}

// "On Monday, Ana wrote:", which may be wrapped over two lines.
void drop_attribution(std::vector<std::string_view>& own) {
    static const RE2 verb("(wrote|writes|schrieb.*|a écrit|escribió|schreef.*|ha scritto)[ \u00a0]?:$");
    static const RE2 opening(R"(^(On|Am|Le|El|Op|Il) .*\d)");
    auto end = own.end();
    while (end != own.begin() && trim(end[-1]).empty()) --end;
    if (end == own.begin() || !RE2::PartialMatch(trim(end[-1]), verb)) return;
    --end;
    if (end != own.begin() && !RE2::PartialMatch(*end, opening) && RE2::PartialMatch(end[-1], opening)) --end;
    own.erase(end, own.end());
}

std::string joined(Lines lines) { return std::string(trim(fmt::to_string(fmt::join(lines, "\n")))); }

}  // namespace

PostText mail_text(std::string_view body) {
    std::vector<std::string_view> all;
    for (const auto line : std::views::split(body, '\n')) all.emplace_back(line);

    PostText text;
    std::vector<std::string_view> own;
    const auto add_quote = [&](Lines lines) {
        if (std::string quote = joined(lines); !quote.empty()) text.quotes.push_back(std::move(quote));
    };
    bool in_signature = false;
    for (Lines rest = all; !rest.empty();) {
        if (is_quoted(rest.front())) {
            std::vector<std::string_view> quote;
            for (; !rest.empty() && is_quoted(rest.front()); rest = rest.subspan(1)) {
                quote.push_back(
                    rest.front().substr(std::min(rest.front().find_first_not_of("> \t"), rest.front().size())));
            }
            add_quote(quote);
            drop_attribution(own);
            if (!own.empty() && !own.back().empty()) own.emplace_back();
            in_signature = false;
            continue;
        }
        if (starts_earlier_mail(rest)) {
            add_quote(rest);
            break;
        }
        const std::string_view line = trim(rest.front());
        in_signature = in_signature || starts_signature(rest);
        if (line.starts_with("A non-text attachment was scrubbed")) ++text.attachments;
        if (!in_signature && !is_added_by_software(line) && (!line.empty() || (!own.empty() && !own.back().empty()))) {
            own.push_back(line.empty() ? line : rest.front());
        }
        rest = rest.subspan(1);
    }
    text.text = joined(own);
    return text;
}

}  // namespace threadsift::ingest
