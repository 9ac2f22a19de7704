// Which page this is, of how many, and where the next one is.
#include <algorithm>
#include <array>

#include <re2/re2.h>

#include "ingest/html/node_text.hpp"
#include "ingest/pages/sheet.hpp"

namespace threadsift::ingest {
namespace {

constexpr std::uint32_t most_pager_nodes = 600;

std::optional<int> page_number(std::string_view text) {
    static const RE2 number(R"((?i)[\s\[(,|]*(?:page )?(\d{1,6})[\s\]),|]*)");
    int page = 0;
    return RE2::FullMatch(text, number, &page) ? std::optional(page) : std::nullopt;
}

bool read_page_of(std::string_view text, Paging& paging) {
    static const RE2 page_of(
        R"((?i)(?:page|seite|p[aá]gina|sida|side|strona|страница|صفحه) (\d{1,6}) ?(?:of|von|sur|de|di|van|av|af|z|из|از|/) ?(\d{1,6}))");
    return RE2::PartialMatch(text, page_of, &paging.page, &paging.pages);
}

// Offsets such as start=20 do not give the page's number, only that it is not the first.
int page_in_address(const std::string& address) {
    static const RE2 numbered(
        R"((?:[?&;](?:page|pageNo|wpfpaged)=|/page[-/]?|/paged/|-page-|/p)(\d{1,5})(?:$|[&;/?.]))");
    static const RE2 offset(R"([?&;](?:start|st|offset)=[1-9]|topic[=,]\d+\.[1-9])");
    int page = 1;
    return RE2::PartialMatch(address, numbered, &page) ? std::max(page, 1) : RE2::PartialMatch(address, offset) ? 2 : 1;
}

class PagerReader {
public:
    PagerReader(const Sheet& sheet, const Places& places, const std::string& address, const std::string& thread)
        : sheet_(sheet), places_(places), address_(address), thread_(thread), key_(thread_key(sheet.engine, address)) {}

    Paging read() const {
        static const Selector previous("link[rel=prev]");
        Paging paging{.page = page_in_address(address_)};
        if (const Node* link = previous.first(sheet_.root.subtree()); link != nullptr && is_own(*link))
            paging.page = std::max(paging.page, 2);
        const Node* pager = find_pager();
        if (pager != nullptr) read_numbers(*pager, paging);
        if (paging.pages == 0)
            read_page_of(line_text(sheet_.root, [&](const Node& node) { return in_a_body(places_, node); }), paging);
        paging.next = find_next(pager, paging.page);
        return paging;
    }

private:
    // Listings hold a small pager for each long thread, and threads may hold their board's.
    bool is_own(const Node& link) const {
        const std::string target = sheet_.link(link);
        if (target.empty()) return false;
        if (const auto key = thread_key(sheet_.engine, target)) return key == key_ || key == thread_;
        return thread_.empty() || !board_key(sheet_.engine, target);
    }

    const Node* find_pager() const {
        for (const Pick& pick : sheet_.engine.pager) {
            for (const Node* pager : pick.selector.all(sheet_.root.subtree())) {
                if (pager->size > most_pager_nodes || in_a_body(places_, *pager)) continue;
                const auto is_page_link = [&](const Node& node) {
                    return node.tag == "a"_hash && page_number(line_text(node)) && is_own(node);
                };
                if (std::ranges::any_of(pager->descendants(), is_page_link)) return pager;
            }
        }
        return nullptr;
    }

    static void read_numbers(const Node& pager, Paging& paging) {
        static const Selector marked(
            "[aria-current], [class*=ctive], [class*=urrent], [class*=elected], .Highlight, .primary");
        static const Selector link("a[href]:not([href='#']), select");
        static const RE2 unlinked(R"(\[(\d{1,6})\])");
        if (read_page_of(line_text(pager), paging)) return;
        std::optional<int> current;
        for (const Node& node : pager.descendants()) {
            auto number = node.is_text() ? page_number(node.text) : std::nullopt;
            if (int bracketed = 0; !number && RE2::PartialMatch(node.text, unlinked, &bracketed)) number = bracketed;
            if (!number) continue;
            paging.pages = std::max(paging.pages, *number);
            const Node* mark = marked.closest(node);
            if (!current && (link.closest(node) == nullptr || (mark != nullptr && mark > &pager))) current = number;
        }
        paging.page = current.value_or(paging.page);
    }

    std::string find_next(const Node* pager, int page) const {
        static const Selector stated("link[rel=next], a[rel~=next]");
        static const Selector named("a[class*=next], a[class*=Next], [class*=next] > a");
        static const RE2 words(
            R"((?i)\PL*(?:next|older|weiter|nächste|suivant|siguiente|volgende)\w*(?: page| seite)?[^\pL\pN]*|[>›→])");
        const auto numbered = [&](const Node& link) { return page_number(line_text(link)) == page + 1; };
        const auto worded = [&](const Node& link) {
            return named.matches(link) || RE2::FullMatch(line_text(link), words);
        };
        // Outside a pager, only a link to this very thread or board will do.
        const std::string first = first_page_address(sheet_.engine, address_);
        const auto script_of = [](const std::string& address) { return address.substr(0, address.find('?')); };
        const auto is_near = [&](const Node& link) {
            const std::string target = sheet_.link(link);
            const bool same_listing = thread_.empty() && script_of(target) == script_of(address_) &&
                                      board_key(sheet_.engine, target) == board_key(sheet_.engine, address_);
            return (pager != nullptr && pager->contains(link)) || same_listing ||
                   first_page_address(sheet_.engine, target) == first;
        };
        const std::array<std::function<bool(const Node&)>, 3> tests{
            [&](const Node& link) { return stated.matches(link); },
            [&](const Node& link) { return link.tag == "a"_hash && numbered(link) && is_near(link); },
            [&](const Node& link) { return link.tag == "a"_hash && worded(link) && is_near(link); }};
        for (const auto& test : tests) {
            for (const Node& link : sheet_.root.subtree()) {
                if (test(link) && !in_a_body(places_, link) && is_own(link) && sheet_.link(link) != address_)
                    return sheet_.link(link);
            }
        }
        return {};
    }

    const Sheet& sheet_;
    const Places& places_;
    const std::string& address_;
    const std::string& thread_;
    std::optional<std::string> key_;
};

}  // namespace

Paging find_paging(const Sheet& sheet, const Places& places, const std::string& address, const std::string& thread) {
    return PagerReader(sheet, places, address, thread).read();
}

}  // namespace threadsift::ingest
