//! The page's files, which are part of the binary.

use hyper::{
    HeaderMap, StatusCode,
    header::{ETAG, IF_NONE_MATCH},
};
use include_dir::{Dir, include_dir};
use xxhash_rust::xxh3::xxh3_64;

use super::response::{Response, respond};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/page");

/// A file, or word that the client's copy of it is current.
pub(super) fn find(path: &str, headers: &HeaderMap) -> Option<Response> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let bytes = PAGE.get_file(wanted)?.contents();
    let media_type = match wanted.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    let tag = format!("\"{:016x}\"", xxh3_64(bytes));
    let lists = headers.get_all(IF_NONE_MATCH).iter().filter_map(|list| list.to_str().ok());
    // A proxy that compresses the file marks its tag as weak.
    let mut held = lists.flat_map(|list| list.split(',')).map(|held| held.trim().trim_start_matches("W/"));
    let mut response = if held.any(|held| held == tag || held == "*") {
        respond(StatusCode::NOT_MODIFIED, media_type, "")
    } else {
        respond(StatusCode::OK, media_type, bytes)
    };
    response.headers_mut().insert(ETAG, tag.parse().ok()?);
    Some(response)
}
