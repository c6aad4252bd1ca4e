//! The page's files, which are part of the binary.

use hyper::StatusCode;

use super::response::{Response, respond};

macro_rules! embed {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("page/", $name))),)*] };
}

const FILES: &[(&str, &str)] = embed![
    "actions.js",
    "api.js",
    "app.js",
    "attempt.js",
    "dom.js",
    "explain.js",
    "icon.svg",
    "index.html",
    "judge.js",
    "link.js",
    "main.js",
    "navigation.js",
    "notation.js",
    "parts/chart.js",
    "parts/controls.js",
    "parts/earlier.js",
    "parts/game-table.js",
    "parts/grid.js",
    "parts/header.js",
    "parts/line.js",
    "parts/move-list.js",
    "parts/notice.js",
    "parts/paste.js",
    "parts/piece.js",
    "parts/review.js",
    "parts/screen.js",
    "parts/share.js",
    "parts/table.js",
    "requests.js",
    "scrolling.js",
    "settings.js",
    "slips.js",
    "state.js",
    "store.js",
    "styles/cards.css",
    "styles/layout.css",
    "styles/lessons.css",
    "styles/moves.css",
    "styles/page.css",
    "styles/table.css",
    "views/analyse.js",
    "views/play.js",
    "views/puzzle.js",
    "views/rules.js",
    "views/setup.js",
    "words.js",
];

pub(super) fn find(path: &str) -> Option<Response> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let &(name, text) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some(respond(StatusCode::OK, media_type, text))
}
