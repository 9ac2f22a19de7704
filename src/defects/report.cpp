#include "defects/report.hpp"

#include <algorithm>

#include "core/strings.hpp"
#include "defects/taxonomy.hpp"

namespace threadsift::defects {
namespace {

// In tokens.
constexpr std::size_t title_reach = 80;
constexpr std::size_t headline_reach = 20;
constexpr std::size_t prominent_reach = 130;
constexpr std::size_t post_reach = 400;
constexpr std::size_t reply_reach = 80;

constexpr float later_prominence = 0.4F;
constexpr std::size_t max_paired_cues = 24;

void add_statements(Report& report, const text::Reading& reading, std::int32_t post, std::size_t from,
                    std::size_t reach) {
    const text::Passage& passage = reading.passage(post);
    const bool untitled = report.statements.empty();
    std::size_t read = 0;
    for (std::size_t s = from; s < passage.sentences.size() && read < reach; ++s) {
        auto tokens = passage.tokens_of(passage.sentences[s]);
        tokens = tokens.first(std::min(tokens.size(), reach - read));
        const bool headline = post == Excerpt::title || (untitled && read < headline_reach);
        report.statements.push_back(
            {post, tokens, read < prominent_reach ? 1 : later_prominence, headline, find_cues(tokens)});
        read += tokens.size();
    }
}

Hash hash_of(const Cue& cue) { return combine(cue.idea, static_cast<Hash>(cue.stance)); }

// Words and pairs of words. Harm that did not happen is replaced by its stance, and a figure of speech by its cue.
void add_words(Report& report, std::size_t s) {
    const Statement& statement = report.statements[s];
    std::array<Hash, post_reach> room;
    const auto stems = std::span(room).first(statement.tokens.size());
    std::ranges::transform(statement.tokens, stems.begin(), &text::Token::stem);
    for (const Cue& cue : statement.cues) {
        const bool unreal = cue.stance != Stance::stated;
        if (!unreal && cue.idea != "figure"_hash) continue;
        for (std::size_t i = cue.first; i < cue.last; ++i) {
            stems[i] = combine(unreal && is_harm(cue.idea) ? "harm"_hash : stems[i], static_cast<Hash>(cue.stance));
        }
    }
    for (std::size_t i = 0; i < stems.size(); ++i) {
        const Hash pair = combine(i == 0 ? "start"_hash : stems[i - 1], stems[i]);
        for (const auto& [hash, first] : {std::pair(stems[i], i), std::pair(pair, i - (i > 0))}) {
            report.terms.push_back({hash, Block::words, place_of(s, first, i + 1)});
            if (statement.headline)
                report.terms.push_back({combine("headline"_hash, hash), Block::headline, place_of(s, first, i + 1)});
        }
    }
}

void add_cues(Report& report) {
    std::vector<Term> prominent;
    for (std::size_t s = 0; s < report.statements.size(); ++s) {
        const Statement& statement = report.statements[s];
        for (const Cue& cue : statement.cues) {
            const Term term{hash_of(cue), Block::cues, place_of(s, cue.first, cue.last)};
            report.terms.push_back(term);
            if (statement.headline)
                report.terms.push_back({combine("headline"_hash, term.hash), Block::cues, term.place});
            if (is_harm(cue.idea)) {
                report.terms.push_back(
                    {combine("any harm"_hash, static_cast<Hash>(cue.stance)), Block::cues, term.place});
            }
            if (statement.prominence == 1 && prominent.size() < max_paired_cues) prominent.push_back(term);
        }
    }
    // Brakes and children mean danger only beside a fault, so its absence is a cue too.
    const auto is_faulty = [](const Statement& statement) {
        return std::ranges::any_of(statement.cues, tells_of_fault);
    };
    if (!report.statements.empty() && std::ranges::none_of(report.statements, is_faulty)) {
        for (const Block block : {Block::cues, Block::near_cues})
            report.terms.push_back({combine("no fault"_hash, static_cast<Hash>(block)), block});
        prominent.push_back({"no fault"_hash});
    }
    for (std::size_t i = 0; i < prominent.size(); ++i) {
        for (const Term& one = prominent[i]; const Term& other : std::span(prominent).first(i)) {
            if (one.hash == other.hash) continue;
            const Hash pair = combine(std::min(one.hash, other.hash), std::max(one.hash, other.hash));
            report.terms.push_back({pair, Block::far_cues, one.place, other.place});
            if (one.place.statement != other.place.statement) continue;
            report.terms.push_back({combine("near"_hash, pair), Block::near_cues, one.place, other.place});
        }
    }
}

// The built-in taxonomy is read here, never the user's copy, so that editing it cannot change what a term means.
void add_parts(Report& report) {
    static const Taxonomy vehicles = built_in_taxonomy(vehicle_taxonomy);
    bool first_in_title = true;
    bool first_in_post = true;
    for (std::size_t s = 0; s < report.statements.size(); ++s) {
        const Statement& statement = report.statements[s];
        const bool title = statement.post == Excerpt::title;
        for (const auto [name, first, last] : vehicles.phrases.find(statement.tokens)) {
            const auto add = [&](Hash role) {
                report.terms.push_back(
                    {combine(role, hash_word(vehicles.phrases.names()[name])), Block::parts, place_of(s, first, last)});
            };
            add("part"_hash);
            if (statement.headline) add("headline part"_hash);
            if (std::exchange(title ? first_in_title : first_in_post, false))
                add(title ? "title's part"_hash : "post's part"_hash);
        }
    }
}

// Every four letters in a row, so that "altenator" counts as an alternator and P0302 as much like P0301.
void add_spelling(Report& report, std::size_t s, std::string_view text) {
    constexpr std::size_t longest_word = 20;
    const auto tokens = report.statements[s].tokens;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (!tokens[i].is_term() || tokens[i].stop) continue;
        std::uint32_t letters = ' ';
        const auto add = [&](char letter) {
            letters = letters << 8 | static_cast<unsigned char>(to_lower(letter));
            if (letters >> 24 != 0)
                report.terms.push_back({combine("spelling"_hash, letters), Block::spelling, place_of(s, i, i + 1)});
        };
        std::ranges::for_each(tokens[i].in(text).substr(0, longest_word), add);
        add(' ');
    }
}

void add_terms(Report& report) {
    for (std::size_t s = 0; s < report.statements.size(); ++s) add_words(report, s);
    add_cues(report);
    add_parts(report);
}

// A pasted log is not the author's prose, but an error in it is theirs to report.
void add_pasted_errors(Report& report, const text::Passage& opening) {
    constexpr std::size_t bytes_searched = 2000;
    for (const auto [type, begin, end] : opening.asides | std::views::take(8)) {
        if (type == text::Aside::Type::link || report.statements.empty()) continue;
        const auto pasted = opening.text.substr(begin, std::min<std::size_t>(end - begin, bytes_searched));
        const bool error = std::ranges::any_of(std::array{"rror", "RROR", "xception", "ailed"},
                                               [&](auto mark) { return pasted.contains(mark); });
        report.terms.push_back({error ? "pasted error"_hash : "pasted text"_hash, Block::cues});
    }
}

}  // namespace

Report read_opening(const text::Reading& reading) {
    constexpr std::size_t usual_terms = 512;
    Report report;
    report.terms.reserve(usual_terms);
    report.statements.reserve(reading.title.sentences.size() + reading.posts[0].sentences.size());
    add_statements(report, reading, Excerpt::title, 0, title_reach);
    add_statements(report, reading, 0, 0, post_reach);
    add_terms(report);
    add_pasted_errors(report, reading.posts[0]);
    if (reading.encoder != nullptr) report.vector = reading.vector();
    return report;
}

void add_detail(Report& opening, const text::Reading& reading) {
    if (opening.statements.empty()) return;
    for (std::size_t s = 0; s < opening.statements.size() && opening.statements[s].prominence == 1; ++s) {
        add_spelling(opening, s, reading.passage(opening.statements[s].post).text);
    }
    for (const text::Passage& reply : reading.posts | std::views::drop(1) | std::views::take(detail_replies)) {
        for (const text::Token& token : reply.tokens | std::views::take(reply_reach)) {
            if (token.is_term() && !token.stop)
                opening.terms.push_back({combine("reply"_hash, token.stem), Block::replies});
        }
    }
}

Report read_reply(const text::Reading& reading, std::int32_t post, std::size_t sentence) {
    const text::Passage& passage = reading.posts[post];
    const bool room_before =
        sentence > 0 && passage.sentences[sentence].last - passage.sentences[sentence - 1].first < reply_reach;
    Report report;
    add_statements(report, reading, post, sentence - room_before, reply_reach);
    add_terms(report);
    return report;
}

void add_vector(Report& reply, const text::Reading& reading) {
    if (reading.encoder == nullptr) return;
    const Statement& first = reply.statements.front();
    const std::uint32_t begin = first.tokens.front().begin;
    const std::uint32_t end = reply.statements.back().tokens.back().end;
    reply.vector = reading.encoder->encode(reading.posts[first.post].text.substr(begin, end - begin)).vector;
}

Excerpt excerpt_of(const text::Reading& reading, const Report& report, Place place) {
    const Statement& statement = report.statements[place.statement];
    const std::uint32_t begin = statement.tokens[place.first].begin;
    const std::uint32_t end = statement.tokens[place.last - 1].end;
    return {statement.post, begin, end, std::string(reading.passage(statement.post).text.substr(begin, end - begin))};
}

}  // namespace threadsift::defects
