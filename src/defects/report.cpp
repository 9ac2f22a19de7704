#include "defects/report.hpp"

#include <algorithm>

#include "defects/fault_words.hpp"

namespace threadsift::defects {
namespace {

// In tokens.
constexpr std::size_t title_reach = 80;
constexpr std::size_t headline_reach = 20;
constexpr std::size_t prominent_reach = 130;
constexpr std::size_t post_reach = 400;
constexpr std::size_t lead_reach = 45;
constexpr std::size_t passage_reach = 100;

constexpr float later_prominence = 0.4F;
constexpr float possible_later_danger = 0.15F;

// The log odds of a defect fall by this for each star above the middle.
constexpr float odds_a_star = 0.5F;

void add_statements(Report& report, const text::Reading& reading, std::int32_t post, std::size_t from,
                    std::size_t reach) {
    const text::Passage& passage = reading.passage(post);
    const bool untitled = report.statements.empty();
    std::size_t read = 0;
    for (std::size_t s = from; s < passage.sentences.size() && read < reach; ++s) {
        auto tokens = passage.tokens_of(passage.sentences[s]);
        tokens = tokens.first(std::min(tokens.size(), reach - read));
        const bool headline = post == Excerpt::title || (untitled && read < headline_reach);
        report.statements.push_back({post, tokens, read < prominent_reach ? 1 : later_prominence, headline});
        read += tokens.size();
    }
}

Excerpt cut_out(const text::Reading& reading, std::int32_t post, std::uint32_t begin, std::uint32_t end) {
    return {post, begin, end, std::string(reading.passage(post).text.substr(begin, end - begin))};
}

// `text` is what was encoded, and `locate` finds a stretch of it in the thread.
void add_findings(Report& report, const text::Encoding& encoding, std::string_view text, const auto& locate) {
    const auto [subject, failure] = find_fault_words(encoding, text);
    if (subject.end > 0) report.subject = locate(subject);
    if (failure.end > 0) report.failure = locate(failure);
    report.verdicts = encoding.verdicts;
    report.fault = encoding.fault;
    report.vector = encoding.vector;
}

// Pleased customers tell of dangers too, so good stars count only half against those.
void weigh_rating(text::Verdicts& verdicts, double rating) {
    const auto evidence = static_cast<float>(odds_a_star * (3 - std::clamp(rating, 1., 5.)));
    for (const Kind kind : {Kind::performance, Kind::crash, Kind::safety})
        verdicts.logits[std::to_underlying(kind)] += kind == Kind::safety ? std::max(evidence, evidence / 2) : evidence;
}

}  // namespace

Report read_opening(const text::Reading& reading) {
    Report report;
    report.statements.reserve(reading.title.sentences.size() + reading.posts[0].sentences.size());
    add_statements(report, reading, Excerpt::title, 0, title_reach);
    add_statements(report, reading, 0, 0, post_reach);

    const text::Encoding& encoding = reading.encoding();
    const auto shift = static_cast<std::uint32_t>(reading.title.text.size()) + 1;
    const std::uint32_t end = encoding.pieces.empty() ? 0 : encoding.pieces.back().end;
    const auto text = fmt::format("{}\n{}", reading.title.text, reading.posts[0].text.substr(0, end));
    add_findings(report, encoding, text, [&](Stretch words) {
        return words.begin < shift ? cut_out(reading, Excerpt::title, words.begin, words.end)
                                   : cut_out(reading, 0, words.begin - shift, words.end - shift);
    });
    if (reading.thread.rating) weigh_rating(report.verdicts, *reading.thread.rating);
    return report;
}

std::optional<Report> read_around(const text::Reading& reading, std::int32_t post, std::size_t sentence) {
    const auto& sentences = reading.posts[post].sentences;
    std::size_t first = sentence;
    while (first > 0 && sentences[sentence].first - sentences[first - 1].first <= lead_reach) --first;
    Report report;
    add_statements(report, reading, post, first, passage_reach);

    const std::uint32_t begin = report.statements.front().tokens.front().begin;
    const std::string text = reading.own_text(post).substr(begin, report.statements.back().tokens.back().end - begin);
    const auto read_by = [&](const text::Encoder& reader) {
        return post == 0 ? reader.encode(text) : reader.encode_reply(text);
    };
    text::Encoding encoding = read_by(text::Encoder::of(Profile::fast));
    if (encoding.verdicts.chance_of_danger() < possible_later_danger) return std::nullopt;
    if (reading.encoder != nullptr) encoding = read_by(*reading.encoder);
    add_findings(report, encoding, text,
                 [&](Stretch words) { return cut_out(reading, post, begin + words.begin, begin + words.end); });
    return report;
}

bool holds(std::int32_t post, std::span<const text::Token> tokens, const Excerpt& excerpt) {
    return !excerpt.text.empty() && excerpt.post == post && tokens.front().begin < excerpt.end &&
           excerpt.begin < tokens.back().end;
}

Excerpt excerpt_of(const text::Reading& reading, const Report& report, Place place) {
    const Statement& statement = report.statements[place.statement];
    return cut_out(reading, statement.post, statement.tokens[place.first].begin, statement.tokens[place.last - 1].end);
}

}  // namespace threadsift::defects
