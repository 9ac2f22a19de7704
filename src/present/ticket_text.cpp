#include "present/ticket_text.hpp"

namespace threadsift::present {
namespace {

std::string ticket_of(const app::TicketRow& row) {
    if (row.unanswered) return fmt::format("sent without an answer; `threadsift ticket file {}` looks for it", row.id);
    if (!row.key) return "none";
    return fmt::format("{}, {}{}  {}", app::ticket_name(*row.key), threadsift::name_of(*row.state),
                       row.closed_on ? " on " + *row.closed_on : "", *row.url);
}

}  // namespace

std::string describe_ticket(const app::TicketRow& row) {
    std::string text = fmt::format("{0:<6} {1}\n{2:<6} Owner: {3}\n{2:<6} Ticket: {4}\n", row.id, row.name, "",
                                   row.owner.value_or("nobody"), ticket_of(row));
    for (const app::NoteRow& note : row.notes) {
        text += fmt::format("{:<6} Note {}, by {} on {}: {}\n", "", note.id, note.by,
                            note.time.substr(0, note.time.find('T')), note.text);
    }
    return text;
}

std::string describe_ticket_event(const app::TicketEvent& row) {
    // By TicketEventType.
    constexpr std::array happenings{"is open again",
                                    "was closed as done, so the problem is marked fixed",
                                    "was closed without a fix",
                                    "was deleted",
                                    "has arrived after all",
                                    "now has a comment that the problem has returned"};
    return fmt::format("The ticket {} of {} {}.  {}", app::ticket_name(row.key), row.id,
                       happenings.at(std::to_underlying(row.event)), row.url);
}

}  // namespace threadsift::present
