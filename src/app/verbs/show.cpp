#include "app/exporting.hpp"
#include "app/verb.hpp"

namespace threadsift::app {
namespace {

void show(Session& session, const Arguments& arguments, const Emit& emit) {
    store::Workspace& workspace = session.workspace();
    const store::StoredThread stored =
        store::load_thread(workspace, store::find_thread(workspace, arguments.text("id")));
    emit(export_rows(workspace, {&stored, 1}).front());
}

}  // namespace

Verbs show_verbs() {
    return {
        {.name = "show",
         .summary = "Show one thread with its analysis",
         .example = "show 812",
         .parameters = {{.name = "id", .help = "The thread's id, or SOURCE:ID", .positional = true, .required = true}},
         .run = show}};
}

}  // namespace threadsift::app
